package method

import "testing"

type widerPCA struct {
	PCA    pcaStep `yaml:",inline"`
	Centre bool    `yaml:"centre"`
}

func (*widerPCA) Kind() string { return "pca" }

func TestANewSettingMovesNoStream(t *testing.T) {
	const want = "pca{dims: 9, whiten: 0.5}; sqrt{}"
	pca := pcaStep{Dims: 9, Whiten: 0.5}
	if old, wider := StreamName(&pca, &sqrtStep{}), StreamName(&widerPCA{pca, true}, &sqrtStep{}); old != want || wider != want {
		t.Errorf("the names are %q and %q, want %q", old, wider, want)
	}
}
