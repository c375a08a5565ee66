package fetch

import "testing"

func TestATestBinaryIsConfined(t *testing.T) {
	if _, confined := transport().(loopbackOnly); !confined {
		t.Fatal("tests could reach other hosts")
	}
}
