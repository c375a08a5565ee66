package fetch

import "errors"

// MissingError reports that a data set is not on this machine.
type MissingError struct {
	// Name is what is missing, and Remedy how to get it.
	Name, Remedy string
}

func (e *MissingError) Error() string { return e.Name + " is not here: " + e.Remedy }

// IsMissing tells whether err is a *MissingError.
func IsMissing(err error) bool {
	_, missing := errors.AsType[*MissingError](err)
	return missing
}

// Status tells whether a data set is on this machine. One that is not may
// still load, if the go command can fetch it.
type Status struct {
	Present bool
	// Detail says where the data is, or how to get it.
	Detail string
}

// StatusOf words the outcome of a search that found dir, or failed.
func StatusOf(dir string, err error) Status {
	if missing, ok := errors.AsType[*MissingError](err); ok {
		return Status{Detail: missing.Remedy}
	}
	if err != nil {
		return Status{Detail: err.Error()}
	}
	return Status{Present: true, Detail: "in " + dir}
}
