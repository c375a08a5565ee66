package fetch

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/highorder/highorder/experiments/internal/input"
)

// search calls find on each root, until one gives other than a *MissingError.
func search[T any](env Env, find func(root string) (T, error)) (T, error) {
	found, err := find(env.Root)
	for _, root := range env.roots()[1:] {
		if !IsMissing(err) {
			break
		}
		if other, otherErr := find(root); !IsMissing(otherErr) {
			return other, otherErr
		}
	}
	return found, err
}

// Obtain is how a loader looks for its files: find searches one data root, and
// gives a *MissingError if they are not there. Obtain then unpacks the user's
// own archive of s, or downloads s if env allows, and searches again. A failed
// download is a *MissingError too, so that the other data sets go on.
func Obtain[T any](ctx context.Context, env Env, s Supply, find func(root string) (T, error)) (T, error) {
	found, err := search(env, find)
	missing, ok := errors.AsType[*MissingError](err)
	if !ok || env.Root == "" {
		return found, err
	}
	if !s.within(env) {
		return found, s.hint(env, missing)
	}
	root, err := s.install(ctx, env, env.roots())
	if _, bad := errors.AsType[*input.Error](err); bad || ctx.Err() != nil {
		return found, errors.Join(err, ctx.Err())
	}
	if err != nil {
		return found, &MissingError{Name: missing.Name, Remedy: fmt.Sprintf("%v; try again, or %s", err, missing.Remedy)}
	}
	switch found, err = find(root); {
	case !IsMissing(err):
		return found, err
	case root != env.Root:
		return found, missing
	}
	last := s.Parts[len(s.Parts)-1].in(root)
	return found, &MissingError{Name: missing.Name, Remedy: last + " is incomplete; move it away, and try again"}
}

// hint adds the easiest remedy, if s can be downloaded.
func (s Supply) hint(env Env, missing *MissingError) error {
	if env.Fetch = true; env.Offline || !s.within(env) {
		return missing
	}
	return &MissingError{Name: missing.Name, Remedy: "add -fetch, or " + missing.Remedy}
}

// within tells that every part is on this machine or may be downloaded.
func (s Supply) within(env Env) bool {
	return len(s.Parts) > 0 && !slices.ContainsFunc(s.Parts, func(p Part) bool {
		return !Occupied(p.in(env.Root)) && p.ByHand(env.Root) == "" && (!env.mayDownload() || len(p.URLs) == 0)
	})
}

// packed returns an archive of the user's that makes s complete, or "".
func (s Supply) packed(root string) string {
	if !s.within(Env{Root: root}) {
		return ""
	}
	for _, p := range s.Parts {
		if file := p.ByHand(root); file != "" && p.Archive != nil && !Occupied(p.in(root)) {
			return file
		}
	}
	return ""
}

// StatusBy is the Status of a format that loads through Obtain.
func (s Supply) StatusBy(env Env, find func(root string) (string, error)) Status {
	dir, err := search(env, find)
	missing, ok := errors.AsType[*MissingError](err)
	if !ok {
		return StatusOf(dir, err)
	}
	if archive := s.packed(env.Root); archive != "" {
		return Status{Present: true, Detail: archive + ", to be checked and unpacked on first use"}
	}
	return StatusOf("", s.hint(env, missing))
}

// Status reads no big file and downloads nothing.
func (s Supply) Status(env Env) Status {
	status := s.StatusBy(env, func(root string) (string, error) {
		if dir := s.Place(root); dir != "" {
			return dir, nil
		}
		return "", &MissingError{}
	})
	if status.Present {
		return status
	}
	if s.Module != nil {
		if dir, ok := s.Module.Local(env); ok {
			return StatusOf(dir, nil)
		}
	}
	return Status{Detail: s.Advice}
}

// Fetch puts s into the data root, unless it is there, and returns its place.
// It fails with a *MissingError if that takes the user, or a network that env forbids.
func (s Supply) Fetch(ctx context.Context, env Env) (string, error) {
	if dir := s.Place(env.Root); dir != "" {
		return dir, nil
	}
	if !s.within(env) {
		remedy := s.Advice + " (paths are from " + env.Root + ")"
		if s.Policy != ByHand {
			remedy = "REPRODUCE_OFFLINE forbids the download; unset it, or " + remedy
		}
		return "", &MissingError{Name: s.Name, Remedy: remedy}
	}
	if _, err := s.install(ctx, env, []string{env.Root}); err != nil {
		return "", fmt.Errorf("%s: %w", s.Name, err)
	}
	if dir := s.Place(env.Root); dir != "" {
		return dir, nil
	}
	return "", &input.Error{
		File:  s.Parts[len(s.Parts)-1].in(env.Root),
		Cause: "what is here does not make a usable " + s.Name, Remedy: "move it away, and try again",
	}
}
