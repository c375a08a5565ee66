package method

import (
	"strings"

	"github.com/highorder/highorder/experiments/internal/config"
)

// namingKeys freezes the keys that name the random stream of each kind of shared
// work, nested ones included. It is never edited: a key or a kind that is added
// later has no part in a name, and so moves no number while it is at its default.
var namingKeys = map[string]string{
	"lbp": "scales cells cell_size", "sift": "scales cells cell_size", "curvature": "scales cells cell_size", "dense_sift": "scales cells cell_size",
	"standardize": "clip", "gradients": "width cells directions", "turned_rbf": "width turns rings directions dims whiten centres sharpness iterations",
	"pca": "dims whiten", "intra_pca": "ridge", "wccn": "ridge cap", "inter_pca": "dims saturation",
	"normalize": "length", "scale": "rms", "rbf": "centres sharpness iterations", "constant": "value",
	"unary":   "scales wavelengths orientations weight_decay pixels",
	"network": "channels steps batch learning_rate weight_decay jitter mirror shift colour patch",
	"rbm":     "hidden composition algorithm gibbs_steps epochs batch learning_rate momentum weight_decay",
}

// StreamName names the random numbers of the work that these settings describe.
func StreamName(all ...config.Settings) string {
	names := make([]string, len(all))
	for i, s := range all {
		names[i] = config.Only(s, strings.Fields(namingKeys[s.Kind()]))
	}
	return strings.Join(names, "; ")
}
