//go:build unix

package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// share gives a new file or folder the group and rights of a group-writable
// parent. Otherwise the first user's umask would shut out the others. A sticky
// parent, such as /tmp, is open to strangers and not to colleagues.
func share(path string) {
	parent, err := os.Stat(filepath.Dir(path))
	if err != nil || parent.Mode()&0o020 == 0 || parent.Mode()&fs.ModeSticky != 0 {
		return
	}
	info, err := os.Lstat(path)
	if err != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return
	}
	rights := parent.Mode() & 0o066
	if info.IsDir() {
		rights = parent.Mode() & (0o077 | fs.ModeSetgid)
	}
	// Where these fail, the others are told what they cannot read or write.
	if owner, ok := parent.Sys().(*syscall.Stat_t); ok && os.Lchown(path, -1, int(owner.Gid)) != nil && parent.Mode()&0o002 == 0 {
		return // The rights would go to another group.
	}
	_ = os.Chmod(path, info.Mode()|rights)
}
