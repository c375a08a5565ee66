package input

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
)

const (
	idxUnsignedByte = 0x08
	maxIDXBytes     = math.MaxInt32
	// usualInflation bounds the first allocation for a gzipped file. Beyond
	// it, memory grows with the bytes that arrive, not with the header's claim.
	usualInflation = 8
)

// IDX is the content of an idx file of unsigned bytes, in row-major order.
type IDX struct {
	Shape []int
	Data  []byte
}

// ReadIDX reads an idx file, gzipped or not.
func ReadIDX(path string) (IDX, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return IDX{}, Unreadable(path, err)
	}
	return parseIDX(path, content)
}

// parseIDX tells gzip by the content, since browsers unpack files without
// renaming them.
func parseIDX(file string, content []byte) (IDX, error) {
	var r io.Reader = bytes.NewReader(content)
	room := len(content)
	if bytes.HasPrefix(content, []byte{0x1f, 0x8b}) {
		unpacked, err := gzip.NewReader(r)
		if err != nil {
			return IDX{}, Unreadable(file, err)
		}
		r, room = unpacked, usualInflation*room
	} else if IsWebPage(content) {
		return IDX{}, Damaged(file, WebPageCause)
	}
	shape, size, err := parseIDXHeader(file, r)
	if err != nil {
		return IDX{}, err
	}
	// Asking for one byte more finds excess data, and makes gzip check its sum.
	data := bytes.NewBuffer(make([]byte, 0, min(size, room)+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(r, int64(size)+1))
	switch {
	case data.Len() < size && (err == nil || errors.Is(err, io.ErrUnexpectedEOF)):
		return IDX{}, Damaged(file, "the file is truncated: its header promises %d values, and it holds %d", size, data.Len())
	case err != nil:
		return IDX{}, Unreadable(file, err)
	case data.Len() > size:
		return IDX{}, Damaged(file, "the file holds more than the %d values that its header promises", size)
	}
	return IDX{Shape: shape, Data: data.Bytes()}, nil
}

func parseIDXHeader(file string, r io.Reader) (shape []int, size int, err error) {
	var magic [4]byte
	if _, err := io.ReadFull(r, magic[:]); err != nil {
		return nil, 0, Damaged(file, "the file is empty, or truncated in its header")
	}
	if magic[0] != 0 || magic[1] != 0 || magic[3] == 0 {
		return nil, 0, Damaged(file, "this is no idx file: it starts with the bytes % x", magic)
	}
	if magic[2] != idxUnsignedByte {
		bad := Damaged(file, "the values have idx type %#02x", magic[2])
		bad.Remedy = "save them as unsigned bytes, type 0x08"
		return nil, 0, bad
	}
	dims := make([]uint32, magic[3])
	if err := binary.Read(r, binary.BigEndian, dims); err != nil {
		return nil, 0, Damaged(file, "the file is truncated in its header")
	}
	total := uint64(1)
	for _, d := range dims {
		if total *= uint64(d); total == 0 {
			return nil, 0, Damaged(file, "the header's shape %v has no values", dims)
		}
		if total > maxIDXBytes {
			return nil, 0, Damaged(file, "the header promises the shape %v, which is over the limit of 2 GiB", dims)
		}
		shape = append(shape, int(d))
	}
	return shape, int(total), nil
}
