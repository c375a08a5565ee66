package fetch

import (
	"fmt"
	"path/filepath"
)

// Env says where data may be found.
type Env struct {
	// Root is the user's data root. It need not exist, and is written to only
	// to download or unpack data.
	Root string
	// Cache receives copies of files that come from Go modules, and the data
	// that a read-only Root cannot take.
	Cache string
	// Offline forbids all use of the network.
	Offline bool
	// Fetch allows downloads into Root, unless Offline is set.
	Fetch bool
	// Downloader must be set with Fetch.
	Downloader *Client
	// Log receives lines of progress. It may be nil.
	Log func(string)
}

// Logf gives Log a line, if it is set.
func (e Env) Logf(format string, args ...any) {
	if e.Log != nil {
		e.Log(fmt.Sprintf(format, args...))
	}
}

// roots returns the data root, then the folder that stands in for it when it
// is read-only.
func (e Env) roots() []string {
	if e.Cache == "" {
		return []string{e.Root}
	}
	return []string{e.Root, filepath.Join(e.Cache, "data")}
}

func (e Env) mayDownload() bool { return e.Fetch && !e.Offline }
