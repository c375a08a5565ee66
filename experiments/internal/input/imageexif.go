package input

import (
	"bytes"
	"encoding/binary"
)

const exifMark = "Exif\x00\x00"

// orientation returns a file's EXIF orientation, from 1 to 8. As in image
// viewers, metadata that cannot be read means 1: upright as stored.
func orientation(file []byte) int {
	var exif []byte
	switch {
	case starts(file, jpegMagic):
		exif = jpegExif(file[len(jpegMagic):])
	case starts(file, pngMagic):
		exif = pngExif(file[len(pngMagic):])
	case isWebP(file):
		exif = webpExif(file[12:])
	case isTIFF(file):
		exif = file
	}
	return tiffOrientation(bytes.TrimPrefix(exif, []byte(exifMark)))
}

// skip returns what follows the first n bytes, which may be nothing.
func skip(data []byte, n uint64) []byte { return data[min(n, uint64(len(data))):] }

func jpegExif(segments []byte) []byte {
	const padding, app1, startOfScan = 0xff, 0xe1, 0xda
	for len(segments) >= 4 && segments[0] == 0xff && segments[1] != startOfScan {
		switch {
		case segments[1] == padding:
			segments = segments[1:]
		case segments[1] == app1 && starts(segments[4:], exifMark):
			return segments[4:]
		default:
			segments = skip(segments, 2+uint64(binary.BigEndian.Uint16(segments[2:])))
		}
	}
	return nil
}

func pngExif(chunks []byte) []byte {
	for len(chunks) >= 8 {
		if starts(chunks[4:], "eXIf") {
			return chunks[8:]
		}
		chunks = skip(chunks, 12+uint64(binary.BigEndian.Uint32(chunks)))
	}
	return nil
}

func webpExif(chunks []byte) []byte {
	for len(chunks) >= 8 {
		if starts(chunks, "EXIF") {
			return chunks[8:]
		}
		size := uint64(binary.LittleEndian.Uint32(chunks[4:]))
		chunks = skip(chunks, 8+size+size%2)
	}
	return nil
}

func tiffOrientation(tiff []byte) int {
	const orientationTag, longType, entrySize = 0x0112, 4, 12
	if len(tiff) < 8 || !isTIFF(tiff) {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := skip(tiff, uint64(order.Uint32(tiff[4:])))
	if len(directory) < 2 {
		return 1
	}
	entries := directory[2:]
	for n := order.Uint16(directory); n > 0 && len(entries) >= entrySize; n, entries = n-1, entries[entrySize:] {
		value := uint32(order.Uint16(entries[8:]))
		if order.Uint16(entries[2:]) == longType {
			value = order.Uint32(entries[8:])
		}
		if order.Uint16(entries) == orientationTag && 1 <= value && value <= 8 {
			return int(value)
		}
	}
	return 1
}
