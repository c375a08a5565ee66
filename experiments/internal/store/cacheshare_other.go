//go:build !unix

package store

// share has nothing to do where files inherit their folder's rights.
func share(string) {}
