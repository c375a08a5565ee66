package dataset

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/experiments/internal/result"
)

// PeopleSettings are the keys of the face data sets that have no official
// folds, and whose people each run therefore splits anew.
type PeopleSettings struct {
	TestPeople       int    `yaml:"test_people" check:"min=2,max=1000000"`
	ValidationPeople int    `yaml:"validation_people" check:"min=2,max=1000000"`
	Pairs            Counts `yaml:"pairs"`
	// Limit is the most people to load, or 0 for all.
	Limit int         `yaml:"limit" check:"min=0"`
	Path  config.Path `yaml:"path"`
}

// defaultPeopleSettings has the counts of the paper's restricted protocol.
func defaultPeopleSettings(testPeople, validationPeople int) PeopleSettings {
	return PeopleSettings{
		TestPeople: testPeople, ValidationPeople: validationPeople,
		Pairs: Counts{Train: 5_400, Validation: 600, Test: 600},
	}
}

// Task confines the format to verification experiments.
func (PeopleSettings) Task() config.Task { return config.Verification }

// collect reads the portraits of the people within the limit.
func (s PeopleSettings) collect(ctx context.Context, portraits []portrait, origin result.Origin, note string) (*Album, error) {
	if err := checkUnique(portraits, "name", func(p portrait) string { return p.id }); err != nil {
		return nil, err
	}
	kept := atMost(s.Limit, scramble(peopleIn(portraits)))
	portraits = slices.DeleteFunc(portraits, func(p portrait) bool { return !slices.Contains(kept, p.person) })
	if err := arrange(ctx, portraits); err != nil {
		return nil, err
	}
	if err := checkUnique(portraits, "content", func(p portrait) string { return string(p.sum[:]) }); err != nil {
		return nil, err
	}
	d := IdentitySplit{TestPeople: s.TestPeople, ValidationPeople: s.ValidationPeople, Pairs: s.Pairs}
	d.Person, d.People = Number(peopleIn(portraits))
	if d.People < d.TestPeople+d.ValidationPeople+2 {
		return nil, fault("", "lower `test_people` or `validation_people`, or raise `limit`",
			"of %d people, %d for testing and %d for validation leave fewer than two for training", d.People, d.TestPeople, d.ValidationPeople)
	}
	return newAlbum(portraits, d, origin, fmt.Sprintf("%s; %d images of %d people", note, len(portraits), d.People)), nil
}

// checkUnique refuses a second copy of an image, which would be its own match
// or, under another name, stand in two splits.
func checkUnique(portraits []portrait, what string, key func(portrait) string) error {
	paths := make(map[string]string, len(portraits))
	for _, p := range portraits {
		if twin, taken := paths[key(p)]; taken {
			return fault(p.path, "remove one of them", "%s has the same %s", twin, what)
		}
		paths[key(p)] = p.path
	}
	return nil
}

// London is the format `london`: the Face Research Lab London Set of DeBruine
// and Jones, which stands in for Multi-PIE.
type London struct {
	PeopleSettings `yaml:",inline"`
}

// NewLondon tests on 15 of the 102 people, as the paper does on 49 of 337.
func NewLondon() *London { return &London{defaultPeopleSettings(15, 10)} }

// Kind implements config.Settings.
func (*London) Kind() string { return "london" }

// Status implements Format.
func (l *London) Status(env Env) fetch.Status { return londonSupply().StatusBy(env, l.find) }

// LoadFaces implements Faces.
func (l *London) LoadFaces(ctx context.Context, env Env) (*Album, error) {
	dir, err := fetch.Obtain(ctx, env, londonSupply(), l.find)
	if err != nil {
		return nil, err
	}
	portraits, err := listLondon(dir, londonDepth)
	if err != nil {
		return nil, err
	}
	album, err := l.collect(ctx, portraits, result.StandIn, "the London Set, in place of Multi-PIE")
	if err != nil {
		return nil, err
	}
	known := slices.Collect(maps.Values(digests("london")))
	if slices.ContainsFunc(album.sums, func(sum [sha256.Size]byte) bool {
		return !slices.Contains(known, fetch.Checksum(hex.EncodeToString(sum[:])[:len(known[0])]))
	}) {
		album.Note += "; not the published 1350×1350 files"
	}
	return album, nil
}

func (l *London) find(root string) (string, error) {
	for _, dir := range places(l.Path, root, "london") {
		if portraits, err := listLondon(dir, londonDepth); input.IsFolder(dir) && (err != nil || len(portraits) > 0) {
			return dir, err
		}
	}
	return "", notFound(l.Path, "the Face Research Lab London Set", "images named like 001_03.jpg", remedyBy(londonSupply(), root))
}

const londonDepth = 2

var londonStem = regexp.MustCompile(`^\d+_\d+$`)

// listLondon lists the images PERSON_VIEW in dir and up to depth folders below.
func listLondon(dir string, depth int) ([]portrait, error) {
	portraits, err := listPortraits(dir, func(stem string) (string, bool) {
		person, _, _ := strings.Cut(stem, "_")
		return person, londonStem.MatchString(stem)
	})
	if err != nil || depth == 0 {
		return portraits, err
	}
	names, err := subfolders(dir)
	for _, name := range names {
		below, err := listLondon(filepath.Join(dir, name), depth-1)
		if err != nil {
			return nil, err
		}
		portraits = append(portraits, below...)
	}
	return portraits, err
}

const (
	multiPIEPeople   = 337
	multiPIESessions = 4
	// The cameras from profile to profile, then the two above head height.
	multiPIECameras = "110 120 090 080 130 140 051 050 041 190 200 010 240 081 191"
)

// MultiPIE is the format `multipie`: the CMU Multi-PIE database of Gross et al.
type MultiPIE struct {
	PeopleSettings `yaml:",inline"`
	Sessions       []int    `yaml:"sessions"`
	Recordings     []int    `yaml:"recordings"`
	Cameras        []string `yaml:"cameras"`
	Illuminations  []int    `yaml:"illuminations"`
}

// NewMultiPIE returns the paper's counts. The paper does not say which images
// it used, so the selection, of about 11,000, is our own.
func NewMultiPIE() *MultiPIE {
	return &MultiPIE{
		PeopleSettings: defaultPeopleSettings(49, 32),
		Sessions:       []int{1, 2, 3, 4},
		Recordings:     []int{1, 2},
		Cameras:        []string{"130", "051", "041"},
		Illuminations:  []int{7, 10},
	}
}

// Kind implements config.Settings.
func (*MultiPIE) Kind() string { return "multipie" }

// Validate checks the selection of images.
func (m *MultiPIE) Validate() error {
	return cmp.Or(
		checkChoice("sessions", m.Sessions, sequence(1, multiPIESessions)),
		checkChoice("recordings", m.Recordings, sequence(1, 3)),
		checkChoice("cameras", m.Cameras, strings.Fields(multiPIECameras)),
		checkChoice("illuminations", m.Illuminations, sequence(0, 20)),
	)
}

func checkChoice[T comparable](key string, chosen, known []T) error {
	if len(chosen) == 0 {
		return fmt.Errorf("`%s` is empty; choose from %v", key, known)
	}
	for i, v := range chosen {
		if !slices.Contains(known, v) {
			return fmt.Errorf("`%s` has %v; choose from %v", key, v, known)
		}
		if slices.Contains(chosen[:i], v) {
			return fmt.Errorf("`%s` has %v twice; remove one", key, v)
		}
	}
	return nil
}

// Status implements Format.
func (m *MultiPIE) Status(env Env) fetch.Status { return fetch.StatusOf(m.find(env.Root)) }

func sessionFolder(session int) string {
	return filepath.Join(fmt.Sprintf("session%02d", session), "multiview")
}

func (m *MultiPIE) find(root string) (string, error) {
	for _, dir := range places(m.Path, root, "multipie", "multipie/data", "Multi-Pie/data", "data") {
		for session := 1; session <= multiPIESessions; session++ {
			if hasFolders(dir, sessionFolder(session)) {
				return dir, nil
			}
		}
	}
	return "", notFound(m.Path, "Multi-PIE", "session01/multiview or a later session",
		"Carnegie Mellon University sells it under licence; if you have it, put session01 to session04 in "+underRoot(root, "multipie"))
}

// LoadFaces implements Faces.
func (m *MultiPIE) LoadFaces(ctx context.Context, env Env) (*Album, error) {
	dir, err := m.find(env.Root)
	if err != nil {
		return nil, err
	}
	var portraits []portrait
	for _, session := range m.Sessions {
		own, err := m.listSession(ctx, filepath.Join(dir, sessionFolder(session)), session)
		if err != nil {
			return nil, err
		}
		portraits = append(portraits, own...)
	}
	origin, note := result.Rebuilt, fmt.Sprintf("Multi-PIE, sessions %v, recordings %v, cameras %v, illuminations %v",
		m.Sessions, m.Recordings, m.Cameras, m.Illuminations)
	if _, people := Number(peopleIn(portraits)); people != multiPIEPeople {
		origin, note = result.StandIn, note+fmt.Sprintf(", with %d people and not %d", people, multiPIEPeople)
	}
	return m.collect(ctx, portraits, origin, note)
}

func (m *MultiPIE) listSession(ctx context.Context, dir string, session int) ([]portrait, error) {
	if !input.IsFolder(dir) {
		return nil, fault(dir, "add it, or take its session out of `sessions`", "the folder is missing")
	}
	subjects, err := subfolders(dir)
	if err != nil {
		return nil, err
	}
	var portraits []portrait
	for _, subject := range subjects {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, recording := range m.Recordings {
			own, err := m.listRecording(dir, subject, session, recording)
			if err != nil {
				return nil, err
			}
			portraits = append(portraits, own...)
		}
	}
	if len(portraits) == 0 {
		return nil, fault(dir, "change `recordings` or `sessions`", "nobody here has a recording among %v", m.Recordings)
	}
	return portraits, nil
}

// listRecording passes over a recording that was not made, as the third is not
// in session 1. One that is there must have every selected image.
func (m *MultiPIE) listRecording(dir, subject string, session, recording int) ([]portrait, error) {
	dir = filepath.Join(dir, subject, fmt.Sprintf("%02d", recording))
	if !input.IsFolder(dir) {
		return nil, nil
	}
	var portraits []portrait
	for _, camera := range m.Cameras {
		view := filepath.Join(dir, camera[:2]+"_"+camera[2:])
		for _, illumination := range m.Illuminations {
			id := fmt.Sprintf("%s_%02d_%02d_%s_%02d", subject, session, recording, camera, illumination)
			path := fetch.FindFile(view, []string{id + ".png", id + ".jpg"})
			if path == "" {
				return nil, fault(filepath.Join(view, id+".png"), "add it, or change `cameras` or `illuminations`", "the image is missing")
			}
			portraits = append(portraits, portrait{id: id, person: subject, path: path})
		}
	}
	return portraits, nil
}
