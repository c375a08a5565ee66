package method

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

const (
	formatName = "highorder-model"
	// version rises when a program that reads this one could misread a file.
	version    = 1
	headerName = "model.json"
	// The archive's comment is this, and then the SHA-256 of all bytes before it.
	sealPrefix = formatName + " sha256:"
	sealDigits = 2 * sha256.Size

	maxBytes       = 1<<31 - 1
	maxHeaderBytes = 4 << 20
	maxEntries     = 10_000
)

var errNotAModel = errors.New("this is not a saved model; give a .model file that -save-models wrote")

func damaged(format string, args ...any) error {
	return fmt.Errorf("the model is damaged or was changed (%s); copy it again, or save it again with -save-models", fmt.Sprintf(format, args...))
}

func tooLarge(what string, size, limit int64) error {
	return fmt.Errorf("%s has %d bytes, and the limit is %d; use fewer features or a smaller model", what, size, limit)
}

type entry struct {
	name    string
	content []byte
}

// pack compresses nothing: weights do not shrink, and so a file can never
// unpack to more than its own size.
func pack(entries []entry) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, e := range entries {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: e.name, Method: zip.Store, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(e.content); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(archive.SetComment(sealPrefix+string(make([]byte, sealDigits))), archive.Close()); err != nil {
		return nil, err
	}
	file := out.Bytes()
	if len(file) > maxBytes {
		return nil, tooLarge("the model", int64(len(file)), maxBytes)
	}
	copy(file[len(file)-sealDigits:], seal(file))
	return file, nil
}

// seal returns what the last digits of a file must be.
func seal(file []byte) []byte {
	sum := sha256.Sum256(file[:len(file)-sealDigits])
	return hex.AppendEncode(nil, sum[:])
}

// Intact tells whether a file has the checksum that it ends with.
func Intact(file []byte) bool {
	return len(file) > sealDigits && bytes.HasSuffix(file, seal(file))
}

// unpack returns views of file by name. It looks at the version before the
// checksum, which a later version is free to make in another way.
func unpack(file []byte) (map[string][]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		if bytes.Contains(file[:min(len(file), 256)], []byte(headerName)) {
			return nil, damaged("it is cut short, or no zip archive")
		}
		return nil, errNotAModel
	}
	if err := checkVersion(archive); err != nil {
		return nil, err
	}
	if !Intact(file) {
		return nil, damaged("its checksum does not match")
	}
	if len(archive.File) > maxEntries {
		return nil, damaged("it has over %d entries", maxEntries)
	}
	entries, room := make(map[string][]byte), uint64(len(file))
	for _, f := range archive.File {
		at, err := f.DataOffset()
		size := f.CompressedSize64
		if err != nil || f.Method != zip.Store || at < 0 || size > room || uint64(at)+size > uint64(len(file)) || entries[f.Name] != nil {
			return nil, damaged("the entry %q is compressed, repeated or out of place", f.Name)
		}
		entries[f.Name], room = file[at:][:size], room-size
	}
	return entries, nil
}

func checkVersion(archive *zip.Reader) error {
	if len(archive.File) == 0 || archive.File[0].Name != headerName {
		if strings.HasPrefix(archive.Comment, sealPrefix) {
			return damaged("it does not start with %s", headerName)
		}
		return errNotAModel
	}
	first := archive.File[0]
	if first.UncompressedSize64 > maxHeaderBytes || first.CompressedSize64 > maxHeaderBytes {
		return damaged("%s is over the limit of %d bytes", headerName, maxHeaderBytes)
	}
	r, err := first.Open()
	if err != nil {
		return damaged("%s: %v", headerName, err)
	}
	text, err := io.ReadAll(r)
	var head stamp
	if err := errors.Join(err, r.Close()); err != nil {
		return damaged("%s: %v", headerName, err)
	}
	switch err := json.Unmarshal(text, &head); {
	case err != nil:
		return damaged("%s: %v", headerName, err)
	case head.Format != formatName || head.Version < 1:
		return errNotAModel
	case head.Version > version:
		return fmt.Errorf("the model has format version %d, and this program reads up to %d; update reproduce", head.Version, version)
	}
	return nil
}
