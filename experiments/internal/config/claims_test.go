package config

import (
	"fmt"
	"testing"
)

const plainOrder = "order: [chbm, cosine]"

func TestClaimsTakeGroupsDatasetsAndBounds(t *testing.T) {
	bound := 0.625
	for text, want := range map[string]Claim{
		"order: [[CHBM, v1.2], cosine], datasets: ROT": {Order: [][]string{{"chbm", "v1.2"}, {"cosine"}}, Datasets: []string{"rot"}},
		"order: [chbm, older work], datasets: [basic]": {Order: [][]string{{"chbm"}, {"Older work"}}, Datasets: []string{"basic"}},
		"order: [chbm], metric: auc, above: 62.5":      {Order: [][]string{{"chbm"}}, Metric: "auc", Above: &bound},
	} {
		want.ID, want.Text = "wins", "It wins."
		check(t, text, mustLoad(t, edited(t, plainOrder, text), Overrides{}).Published.Claims[0], want)
	}
}

func TestBadClaims(t *testing.T) {
	for text, want := range map[string]string{
		"order: [[chbm, cosine]]":                         "two methods or more",
		"above: 50":                                       "two methods or more",
		"order: [[chbm, cosine], chbm]":                   "listed twice",
		"order: [chbm, []]":                               "empty",
		"order: [chbm, [[cosine]]]":                       "list",
		plainOrder + ", datasets: []":                     "empty",
		plainOrder + ", datasets: [rto]":                  `"rot"`,
		"order: [chbm, Older work]":                       "no value on the data set rot",
		"order: [chbm, Older work], metric: auc":          "main metric alone",
		"order: [Older work], above: 50, datasets: basic": "nothing to test",
	} {
		_, err := load(edited(t, plainOrder, text), Overrides{})
		checkError(t, err, 31, want)
	}
}

func TestAReadingRepeatsThePapersClaims(t *testing.T) {
	const text = `{datasets: {x: {format: digits}}, methods: {a: {model: cosine}, b: {model: cosine}, b2: {model: cosine}},
published: {values: {x: {a: 0.5}}, readings: {%s}, claims: [{id: c, order: [a, b]}, {id: d, order: [a, b], control: yes}, {id: c-old, order: [a], above: 0.5}]}}`
	e := mustLoad(t, fmt.Sprintf(text, "tuned: {rows: {B: B2}}"), Overrides{})
	check(t, "further claims", e.Published.EveryClaim()[3:], []Claim{{ID: "c-tuned", Order: [][]string{{"a"}, {"b2"}}, Reading: "tuned"}})
	written, err := e.YAML()
	if again := mustLoad(t, string(written), Overrides{}); err != nil || !equal(again, e) || !again.Published.Claims[1].Control {
		t.Errorf("got %v and\n%s", err, written)
	}
	for readings, want := range map[string]string{
		"tuned: {}":                     `needs "rows"`,
		"tuned: {rows: {b: b3}}":        `unknown method "b3"`,
		"tuned: {rows: {b: a}}":         "printed row itself",
		"tuned: {rows: {a: b}}":         "printed row itself",
		"tuned: {rows: {a: b2, b: b2}}": "has a place",
		"controls: {rows: {b: b2}}":     "another id",
		"old: {rows: {b: b2}}":          `"c-old"`,
	} {
		_, err := load(fmt.Sprintf(text, readings), Overrides{})
		checkError(t, err, 2, want)
	}
}
