package input

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"math"
	"slices"

	"golang.org/x/image/tiff"
)

// Package tiff decodes the first page of a classic file, of 1, 8 or 16 bits with
// interleaved colours. This file describes other TIFFs to it in those terms.

// The tags of TIFF 6.0 that say how pixels are stored.
const (
	tagSubfile      = 254
	tagWidth        = 256
	tagBits         = 258
	tagCompression  = 259
	tagPhotometric  = 262
	tagStrips       = 273
	tagOrientation  = 274
	tagSamples      = 277
	tagStripBytes   = 279
	tagPlanar       = 284
	tagPredictor    = 317
	tagTileWidth    = 322
	tagTiles        = 324
	tagTileBytes    = 325
	tagSampleFormat = 339
)

// tiffPage is one directory of a file, with those of its tags that hold whole numbers.
type tiffPage struct {
	file  []byte
	order binary.ByteOrder
	tags  map[uint64][]uint64
}

func isTIFF(data []byte) bool {
	return slices.ContainsFunc([]string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, func(magic string) bool { return starts(data, magic) })
}

// number is 0 beyond the end of the data.
func (p tiffPage) number(data []byte, at, size uint64) (v uint64) {
	if at > uint64(len(data)) || size > uint64(len(data))-at {
		return 0
	}
	for i := range size {
		if p.order == binary.LittleEndian {
			i = size - 1 - i
		}
		v = v<<8 | uint64(data[at+i])
	}
	return v
}

func (p tiffPage) tag(id uint64) uint64 { return append(slices.Clip(p.tags[id]), 0)[0] }

// tiffPages leaves out previews.
func tiffPages(file []byte) (pages []tiffPage, err error) {
	p, size := tiffPage{file: file, order: binary.BigEndian}, uint64(len(file))
	if file[0] == 'I' {
		p.order = binary.LittleEndian
	}
	word, counter := uint64(4), uint64(2)
	if p.number(file, 2, 2) == '+' { // BigTIFF
		word, counter = 8, 8
	}
	entry, seen, budget := 4+2*word, map[uint64]bool{}, 2*size
	for at := p.number(file, word, word); at != 0 && !seen[at] && len(seen) < 10_000; at = p.number(file, at, word) {
		count := p.number(file, at, counter)
		if seen[at] = true; count == 0 || count > (size-at-counter)/entry {
			return nil, io.ErrUnexpectedEOF
		}
		p.tags = map[uint64][]uint64{}
		for at += counter; count > 0; count, at = count-1, at+entry {
			id, n, from := p.number(file, at, 2), p.number(file, at+4, word), at+4+word
			width := map[uint64]uint64{1: 1, 3: 2, 4: 4, 16: 8}[p.number(file, at+2, 2)]
			if width == 0 || id > tagSampleFormat || len(pages) > 0 && id != tagSubfile {
				continue
			}
			if n > budget {
				return nil, io.ErrUnexpectedEOF
			}
			if budget -= n; n*width > word {
				from = p.number(file, from, word)
			}
			for i := range n {
				p.tags[id] = append(p.tags[id], p.number(file, from+i*width, width))
			}
		}
		if p.tag(tagSubfile)&1 == 0 {
			pages = append(pages, p)
		}
	}
	if pages == nil {
		return nil, errors.New("it has no page")
	}
	return pages, nil
}

func decodeTIFF(file []byte) (*picture, *Error) {
	pages, err := tiffPages(file)
	if err != nil {
		return nil, damagedImage("TIFF", err)
	}
	if len(pages) > 1 {
		return nil, severalPages(len(pages))
	}
	p, decode := pages[0], tiffPage.decode
	switch compression := p.tag(tagCompression); {
	case p.tag(tagPlanar) == 2 && p.tag(tagSamples) > 1:
		decode = tiffPage.decodePlanes
	case p.tag(tagBits) > 16 || p.tag(tagSampleFormat) > 1:
		decode = tiffPage.decodeWide
	case (compression == 3 || compression == 4) && p.tag(tagPhotometric) == 1:
		decode = tiffPage.decodeFax
	}
	pic, fault := decode(p)
	if fault == nil {
		pic.orientation = int(p.tag(tagOrientation))
	}
	return pic, fault
}

// decode gives the library the file with a classic directory of p's tags at its end.
func (p tiffPage) decode() (*picture, *Error) {
	order := p.order.(binary.AppendByteOrder)
	file, directory := slices.Clone(p.file), order.AppendUint16(nil, uint16(len(p.tags)))
	for _, id := range slices.Sorted(maps.Keys(p.tags)) {
		const long = 4
		directory = order.AppendUint32(order.AppendUint16(order.AppendUint16(directory, uint16(id)), long), uint32(len(p.tags[id])))
		if len(p.tags[id]) == 1 {
			directory = order.AppendUint32(directory, uint32(min(p.tag(id), math.MaxUint32)))
			continue
		}
		directory = order.AppendUint32(directory, uint32(len(file)))
		for _, v := range p.tags[id] {
			file = order.AppendUint32(file, uint32(v))
		}
	}
	p.order.PutUint16(file[2:], '*')
	p.order.PutUint32(file[4:], uint32(len(file)))
	return codec{"TIFF", tiff.DecodeConfig, tiff.Decode}.decode(append(file, directory...))
}

// asGrey is p as a grey image of so many bits.
func (p tiffPage) asGrey(bits uint64) tiffPage {
	p.tags = maps.Clone(p.tags)
	p.tags[tagBits], p.tags[tagSamples], p.tags[tagPhotometric] = []uint64{bits}, []uint64{1}, []uint64{1}
	return p
}

// decodeFax undoes the library's taking a fax's background for white, whatever the file says.
func (p tiffPage) decodeFax() (*picture, *Error) {
	pic, fault := p.decode()
	if fault != nil {
		return nil, fault
	}
	r := pic.stored()
	for i, v := range r.Pix {
		r.Pix[i] = r.White - v
	}
	return &picture{raster: r}, nil
}

// decodePlanes reads red, green, blue and opacity, which are stored one after another.
func (p tiffPage) decodePlanes() (*picture, *Error) {
	planes := int(p.tag(tagSamples))
	if p.tag(tagPhotometric) != 2 || planes < 3 || planes > 4 || p.tag(tagBits) > 16 {
		return nil, damagedImage("TIFF", fmt.Errorf("its %d planes are not RGB of up to 16 bits", planes))
	}
	var out *Raster
	for k := range planes {
		plane := p.asGrey(p.tag(tagBits))
		for _, id := range []uint64{tagStrips, tagStripBytes, tagTiles, tagTileBytes} {
			if n := len(p.tags[id]) / planes; n > 0 {
				plane.tags[id] = p.tags[id][k*n:][:n]
			}
		}
		pic, fault := plane.decode()
		if fault != nil {
			return nil, fault
		}
		r := pic.luma()
		if out == nil {
			out = newRaster(r.Width, r.Height, 3, r.White)
		}
		for i, v := range r.Pix {
			if pixel := out.Pix[3*i:][:3]; k < 3 {
				pixel[k] = v
			} else {
				for c, level := range pixel {
					pixel[c] = uint16(uint32(level) * uint32(v) / uint32(r.White))
				}
			}
		}
	}
	return &picture{raster: out}, nil
}

// decodeWide has the library unpack signed, floating or 32- and 64-bit values as bytes.
func (p tiffPage) decodeWide() (*picture, *Error) {
	size, samples, format := p.tag(tagBits)/8, max(p.tag(tagSamples), 1), p.tag(tagSampleFormat)
	plain := samples == 1 && p.tag(tagPhotometric) == 1 || samples == 3 && p.tag(tagPhotometric) == 2
	if !plain || !slices.Contains([]uint64{8, 16, 32, 64}, p.tag(tagBits)) || format > 3 || format == 3 && size < 4 || p.tag(tagPredictor) > 2 {
		return nil, damagedImage("TIFF", fmt.Errorf("%d values of %d bits for each pixel", samples, p.tag(tagBits)))
	}
	packed, run := p.asGrey(8), cmp.Or(p.tag(tagTileWidth), p.tag(tagWidth))*samples
	delete(packed.tags, tagPredictor)
	delete(packed.tags, tagSampleFormat)
	for _, id := range []uint64{tagWidth, tagTileWidth} {
		if width := p.tag(id); width > 0 {
			packed.tags[id] = []uint64{min(width, maxPixels) * samples * size}
		}
	}
	pic, fault := packed.decode()
	if fault != nil {
		return nil, fault
	}
	grey := pic.image.(*image.Gray)
	row := uint64(grey.Stride) / size
	bits, values := make([]uint64, uint64(len(grey.Pix))/size), make([]float64, uint64(len(grey.Pix))/size)
	for i := range uint64(len(bits)) {
		if bits[i] = p.number(grey.Pix, i*size, size); p.tag(tagPredictor) == 2 && i%row%run >= samples {
			bits[i] += bits[i-samples]
		}
		spare := 64 - 8*size
		switch v := bits[i] << spare; {
		case format == 3 && size == 4:
			values[i] = float64(math.Float32frombits(uint32(bits[i])))
		case format == 3:
			values[i] = math.Float64frombits(v)
		case format == 2:
			values[i] = float64(int64(v) >> spare)
		default:
			values[i] = float64(v >> spare)
		}
	}
	r, fault := fromValues(int(row/samples), grey.Rect.Dy(), int(samples), values)
	return &picture{raster: r}, fault
}

// fromValues takes white to be the first of 1, 255 and 65535 that no value
// exceeds, and else the largest. Whole numbers up to 65535 stay as they are.
func fromValues(width, height, channels int, values []float64) (*Raster, *Error) {
	low, white := slices.Min(values), slices.Max(values)
	if !(low >= 0) || math.IsInf(white, 0) {
		return nil, &Error{Cause: fmt.Sprintf("the image has values from %v to %v", low, white), Remedy: "save it with finite values from 0 up"}
	}
	for _, usual := range []float64{1, math.MaxUint8, math.MaxUint16} {
		if white <= usual {
			white = usual
			break
		}
	}
	r := newRaster(width, height, channels, math.MaxUint16)
	if white <= math.MaxUint16 && !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) }) {
		r.White = uint16(white)
	}
	for i, v := range values {
		r.Pix[i] = uint16(math.Ceil(v * float64(r.White) / white))
	}
	return r, nil
}
