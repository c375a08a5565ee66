package input

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/bep/imagemeta"
	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"
)

// picture is a decoded file, not yet upright. It has either image or raster.
type picture struct {
	image  image.Image
	raster *Raster
	lossy  bool
	// orientation is as in EXIF.
	orientation int
}

const (
	jpegMagic = "\xff\xd8"
	jpegScan  = "\xff\xda"
	jpegEnd   = "\xff\xd9"
	pngMagic  = "\x89PNG\r\n\x1a\n"
)

func starts(data []byte, magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
func isWebP(data []byte) bool {
	return starts(data, "RIFF") && len(data) >= 12 && starts(data[8:], "WEBP")
}

func decodeImage(data []byte) (*picture, *Error) {
	switch {
	case starts(data, jpegMagic):
		p, fault := codec{"JPEG", jpeg.DecodeConfig, jpeg.Decode}.decodeTurned(data, imagemeta.JPEG)
		if fault != nil && bytes.LastIndex(data, []byte(jpegEnd)) <= bytes.LastIndex(data, []byte(jpegScan)) {
			fault = damagedImage("JPEG", io.ErrUnexpectedEOF)
		}
		return p, fault
	case starts(data, pngMagic):
		return codec{"PNG", png.DecodeConfig, png.Decode}.decodeTurned(data, imagemeta.PNG)
	case starts(data, "GIF8"):
		return codec{"GIF", gif.DecodeConfig, decodeGIF}.decode(data)
	case starts(data, "BM"):
		return codec{"BMP", bmp.DecodeConfig, bmp.Decode}.decode(data)
	case isTIFF(data):
		return decodeTIFF(data)
	case isWebP(data):
		return codec{"WebP", webp.DecodeConfig, webp.Decode}.decodeTurned(data, imagemeta.WebP)
	case isNetpbm(data):
		r, fault := decodeNetpbm(data)
		return &picture{raster: r}, fault
	case len(data) == 0:
		return nil, &Error{Cause: "the file is empty", Remedy: "copy or download it again"}
	case IsWebPage(data):
		return nil, &Error{Cause: "this is a web page saved under an image's name", Remedy: "download the image again"}
	}
	return nil, &Error{Cause: "this is no JPEG, PNG, GIF, BMP, TIFF, WebP, PGM or PPM image", Remedy: "save it in one of these formats"}
}

type codec struct {
	name   string
	header func(io.Reader) (image.Config, error)
	pixels func(io.Reader) (image.Image, error)
}

func decodeGIF(r io.Reader) (image.Image, error) {
	all, err := gif.DecodeAll(r)
	if err != nil {
		return nil, err
	}
	if len(all.Image) > 1 {
		return nil, severalPages(len(all.Image))
	}
	return all.Image[0], nil
}

func severalPages(n int) *Error {
	return &Error{Cause: fmt.Sprintf("the file has %d pages or frames", n), Remedy: "save the one that is meant as a file of its own"}
}

func (c codec) decodeTurned(data []byte, format imagemeta.ImageFormat) (*picture, *Error) {
	p, fault := c.decode(data)
	if fault == nil {
		p.orientation = exifOrientation(data, format)
	}
	return p, fault
}

func (c codec) decode(data []byte) (*picture, *Error) {
	header, err := c.header(bytes.NewReader(data))
	if err != nil {
		return nil, damagedImage(c.name, err)
	}
	if fault := checkImageSize(header.Width, header.Height); fault != nil {
		return nil, fault
	}
	m, err := c.pixels(bytes.NewReader(data))
	if fault, ours := errors.AsType[*Error](err); ours {
		return nil, fault
	}
	if err != nil {
		return nil, damagedImage(c.name, err)
	}
	if m.Bounds() != image.Rect(0, 0, header.Width, header.Height) {
		return nil, damagedImage(c.name, fmt.Errorf("its pixels cover %v of %d×%d", m.Bounds(), header.Width, header.Height))
	}
	switch m.(type) {
	case *image.YCbCr, *image.NYCbCrA:
		if c.name == "WebP" {
			m = fromVideoRange(m)
		}
		return &picture{image: m, lossy: true}, nil
	}
	return &picture{image: m, lossy: c.name == "JPEG"}, nil
}

// fromVideoRange stretches lossy WebP, whose luma runs from 16 to 235 and
// chroma from 16 to 240, to the full range that package image assumes.
func fromVideoRange(m image.Image) image.Image {
	planes, ok := m.(*image.YCbCr)
	if !ok {
		planes = &m.(*image.NYCbCrA).YCbCr
	}
	stretch := func(plane []uint8, span int) {
		for i, v := range plane {
			plane[i] = uint8(min(max(((int(v)-16)*255+span/2)/span, 0), 255))
		}
	}
	stretch(planes.Y, 219)
	stretch(planes.Cb, 224)
	stretch(planes.Cr, 224)
	return m
}

func checkImageSize(width, height int) *Error {
	if width < 1 || height < 1 {
		return &Error{Cause: "the image has no pixels", Remedy: "replace or remove it"}
	}
	if width > maxPixels/height {
		return &Error{
			Cause:  fmt.Sprintf("the image has %d×%d pixels, and the limit is %d megapixels", width, height, maxPixels/1_000_000),
			Remedy: "shrink it",
		}
	}
	return nil
}

// exifOrientation is from 1 to 8. As in image viewers, metadata that cannot be
// read means 1: upright as stored.
func exifOrientation(file []byte, format imagemeta.ImageFormat) int {
	found := 1
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(file), ImageFormat: format, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" && tag.Namespace == "IFD0" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			switch v := tag.Value.(type) {
			case uint16:
				found = int(v)
			case uint32:
				found = int(v)
			}
			return imagemeta.ErrStopWalking
		},
	})
	return found
}
