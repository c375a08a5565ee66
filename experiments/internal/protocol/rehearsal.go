package protocol

// WithoutTest returns the trial with its validation split in place of its test
// split, of which nothing is left to see or to score.
func (t *Trial) WithoutTest() *Trial {
	r := *t
	r.test = t.validation
	r.test.name = t.test.name
	return &r
}

// WithoutTest is as for a Trial.
func (t *SceneTrial) WithoutTest() *SceneTrial {
	r := *t
	r.test.scenes = t.validation.scenes
	return &r
}
