package dataset

// figure draws the nth figure. The families take turns; each has two poses and
// faces either way, so the masks have twelve modes that no mean mask fits.
func (d dice) figure(n int) (family string, strokes []stroke) {
	otherPose := d.between(0, 1) == 1
	switch n % 3 {
	case 0:
		family, strokes = "beast", d.beast(otherPose)
	case 1:
		family, strokes = "walker", d.walker(otherPose)
	default:
		family, strokes = "bird", d.bird(otherPose)
	}
	mirrored, shift := d.between(0, 1) == 1, d.near(0, 0, 3)
	for i := range strokes {
		s := &strokes[i]
		if mirrored {
			s.from.X, s.to.X = canvasSide-1-s.from.X, canvasSide-1-s.to.X
		}
		s.from, s.to = s.from.Add(shift), s.to.Add(shift)
	}
	return family, strokes
}

func (d dice) beast(grazing bool) []stroke {
	chest, rump := d.near(52, 58, 2), d.near(96, 58, 2)
	head, nose := d.near(30, 20, 3), d.near(14, 30, 3)
	if grazing {
		head, nose = d.near(20, 84, 3), d.near(16, 108, 3)
	}
	return []stroke{
		{chest, rump, d.between(15, 18)}, {chest, head, 9}, {head, nose, 8},
		{chest, d.near(50, 114, 4), 7}, {rump, d.near(104, 114, 4), 7},
	}
}

func (d dice) walker(waving bool) []stroke {
	head, chest, hip := d.near(60, 17, 2), d.near(62, 44, 2), d.near(64, 72, 2)
	front, back := d.near(26, 72, 4), d.near(100, 72, 4)
	if waving {
		front, back = d.near(22, 14, 4), d.near(108, 34, 4)
	}
	return []stroke{
		{chest, hip, d.between(13, 16)}, {head, head, 13}, {chest, front, 7}, {chest, back, 7},
		{hip, d.near(38, 116, 4), 8}, {hip, d.near(84, 116, 4), 8},
	}
}

func (d dice) bird(flying bool) []stroke {
	if flying {
		chest, belly := d.near(44, 76, 2), d.near(78, 82, 2)
		return []stroke{
			{chest, belly, d.between(13, 16)}, {chest, d.near(14, 68, 3), 8}, {belly, d.near(114, 96, 4), 7},
			{chest, d.near(54, 16, 4), 10}, {belly, d.near(98, 22, 4), 11},
		}
	}
	head, chest, belly := d.near(34, 22, 3), d.near(48, 50, 2), d.near(68, 72, 2)
	return []stroke{
		{chest, belly, d.between(20, 23)}, {head, head, 15}, {head, d.near(10, 26, 2), 5},
		{belly, d.near(112, 110, 4), 9}, {belly, d.near(56, 116, 3), 5},
	}
}
