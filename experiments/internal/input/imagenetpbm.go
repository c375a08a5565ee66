package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
)

// isNetpbm recognises PGM (P2 as text, P5 as bytes) and PPM (P3, P6).
func isNetpbm(data []byte) bool {
	return len(data) > 2 && data[0] == 'P' && strings.IndexByte("2356", data[1]) >= 0 && (isSpace(data[2]) || data[2] == '#')
}

func isSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

func decodeNetpbm(data []byte) (*Raster, *Error) {
	name, channels := "PGM", 1
	if data[1] == '3' || data[1] == '6' {
		name, channels = "PPM", 3
	}
	s := netpbmScanner{rest: data[2:]}
	width, height, white := s.number(), s.number(), s.number()
	if s.err != nil {
		return nil, damagedImage(name, s.err)
	}
	if white < 1 || white > math.MaxUint16 {
		return nil, damagedImage(name, fmt.Errorf("its maximum value is %d", white))
	}
	if fault := checkImageSize(width, height); fault != nil {
		return nil, fault
	}
	if len(s.rest) <= width*height*channels {
		return nil, damagedImage(name, io.ErrUnexpectedEOF)
	}
	r := newRaster(width, height, channels, uint16(white))
	next := s.number
	if data[1] >= '5' {
		next = s.binary(len(r.Pix), white)
	}
	for i := range r.Pix {
		v := next()
		if s.err != nil {
			return nil, damagedImage(name, s.err)
		}
		if v > white {
			return nil, damagedImage(name, fmt.Errorf("it holds %d, above its maximum of %d", v, white))
		}
		r.Pix[i] = uint16(v)
	}
	return r, nil
}

// netpbmScanner keeps its first error, and returns zeros from then on.
type netpbmScanner struct {
	rest []byte
	err  error
}

func (s *netpbmScanner) number() int {
	s.skipBlanks()
	if s.err == nil && len(s.rest) == 0 {
		s.err = io.ErrUnexpectedEOF
	}
	n := 0
	for s.err == nil && len(s.rest) > 0 && !isSpace(s.rest[0]) && s.rest[0] != '#' {
		digit := int(s.rest[0] - '0')
		if digit > 9 || n > maxPixels {
			s.err = errors.New("a number is malformed")
			return 0
		}
		n, s.rest = 10*n+digit, s.rest[1:]
	}
	return n
}

func (s *netpbmScanner) skipBlanks() {
	for comment := false; len(s.rest) > 0; s.rest = s.rest[1:] {
		b := s.rest[0]
		comment = b == '#' || comment && b != '\n' && b != '\r'
		if !comment && !isSpace(b) {
			return
		}
	}
}

// binary leaves the header, and returns a reader of count big-endian values.
func (s *netpbmScanner) binary(count, white int) func() int {
	size := 1
	if white > math.MaxUint8 {
		size = 2
	}
	// One blank ends the header, but Windows programs write two. The length
	// tells these from a first pixel that looks like a line feed.
	blanks := 1
	if bytes.HasPrefix(s.rest, []byte("\r\n")) && len(s.rest) > 1+count*size {
		blanks = 2
	}
	if !isSpace(s.rest[0]) {
		s.err = errors.New("no blank ends the header")
	}
	s.rest = s.rest[blanks:]
	return func() (v int) {
		if len(s.rest) < size {
			s.err = io.ErrUnexpectedEOF
			return 0
		}
		for _, b := range s.rest[:size] {
			v = v<<8 | int(b)
		}
		s.rest = s.rest[size:]
		return v
	}
}
