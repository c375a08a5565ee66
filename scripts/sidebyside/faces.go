package main

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"math"
	"os"
	"path/filepath"
	"strconv"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features"
	"github.com/highorder/highorder/models/features/face"
)

const photoSize = 250

// lbp returns the default descriptor of the step lbp, at the given scales.
func lbp(scales ...int) face.Descriptor {
	return face.Descriptor{Texture: face.LBP, Scales: scales, Cells: 3, CellSize: 12}
}

func faceRows(p peers, photos string) []row {
	return []row{
		{
			name: "pca", threads: 2, rounds: 2, goal: 1.5, peers: []program{p.python("scikit-learn", "pca.py", "sklearn")},
			prepare: func() (work, error) { return pcaWork(photos) },
		},
		{
			name: "lbp", threads: 1, rounds: 9, goal: 5, peers: []program{p.python("scikit-image", "lbp.py", "skimage")},
			prepare: func() (work, error) { return lbpWork(photos) },
		},
	}
}

// pcaWork is one PCA of as many faces as LFW has.
func pcaWork(photos string) (work, error) {
	const count, dims = 13233, 400
	faces, kind, err := loadFaces(photos, count)
	if err != nil {
		return work{}, err
	}
	d := lbp(300, 212, 150, 106, 75)
	x := models.NewMatrix(count, d.Len())
	dense.Each(count, 1, func(i, _ int) { d.Describe(x.Row(i), faces[i], alignedShape()) })
	ours := func() (round, error) {
		var pca *features.PCA
		var err error
		seconds := timed(func() {
			pca, err = features.FitPCA(context.Background(), x, features.PCAOptions{Dims: dims}, seeded(1))
		})
		if err != nil {
			return round{}, err
		}
		variance := 0.0
		for _, v := range pca.Variances {
			variance += v
		}
		return round{[]float64{seconds}, []float64{variance}}, nil
	}
	first, err := ours()
	if err != nil {
		return work{}, err
	}
	// The peer may fall short of our variance by this share, in its own favour.
	const slack = 1e-3
	return work{
		title:  fmt.Sprintf("PCA to %d of %d × %d LBP descriptors of %s faces", dims, x.Rows, x.Cols, kind),
		inputs: map[string]models.Matrix{"descriptors": x}, ours: ours, tolerance: 0.01,
		args: []string{strconv.Itoa(dims), fmt.Sprint(first.Values[0] * (1 - slack))},
	}, nil
}

// lbpWork gives the peer as many patches as we code, cut from the same picture.
// Our time also has the blurring and resampling, which the peer is spared.
func lbpWork(photos string) (work, error) {
	const repeats, bins = 5, 59
	faces, kind, err := loadFaces(photos, 1)
	if err != nil {
		return work{}, err
	}
	d, rng := lbp(300, 212, 150, 106, 75), seeded(1)
	side, count := d.Cells*d.CellSize, 2*d.Len()/(d.Cells*d.Cells*bins) // the two halves share a description
	patches, description := models.NewMatrix(count*side, side), make([]float32, d.Len())
	for p := range count {
		left, top := 70+rng.IntN(75), 80+rng.IntN(75)
		for i := range side * side {
			patches.Data[p*side*side+i] = float32(faces[0].GrayAt(left+i%side, top+i/side).Y)
		}
	}
	return work{
		title:  fmt.Sprintf("LBP of one %s face: %d patches of %d×%d", kind, count, side, side),
		inputs: map[string]models.Matrix{"patches": patches}, args: []string{strconv.Itoa(d.Cells), strconv.Itoa(repeats)},
		ours: func() (round, error) {
			seconds := timed(func() {
				for range repeats {
					d.Describe(description, faces[0], alignedShape())
				}
			})
			return round{Seconds: []float64{seconds / repeats}}, nil
		},
	}, nil
}

// alignedShape is about where the landmarks are in a funneled LFW picture.
func alignedShape() (s face.Shape) {
	left := [][2]float64{{22, 113}, {37, 105}, {26, 99}, {11, 103}, {12, 113}, {32, 113}, {18, 161}, {0, 139}, {0, 156}, {0, 171}}
	for i, p := range left {
		s[0][i], s[1][i] = face.Point{X: photoSize/2 - p[0], Y: p[1]}, face.Point{X: photoSize/2 + p[0], Y: p[1]}
	}
	return s
}

// loadFaces reads LFW from a folder with a subfolder per person, or, given no
// folder, draws stand-ins. kind says which.
func loadFaces(folder string, count int) (faces []*image.Gray, kind string, err error) {
	if folder == "" {
		return drawFaces(count), "drawn", nil
	}
	files, _ := filepath.Glob(filepath.Join(folder, "*", "*.jpg"))
	if len(files) < count {
		return nil, "", fmt.Errorf("the subfolders of %s have %d JPEG files, and %d are needed: name LFW's folder of people", folder, len(files), count)
	}
	for i := range count {
		img, err := readGray(files[i*len(files)/count])
		if err != nil {
			return nil, "", err
		}
		faces = append(faces, img)
	}
	return faces, "LFW", nil
}

func readGray(path string) (*image.Gray, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	img, err := jpeg.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if colour, ok := img.(*image.YCbCr); ok {
		return &image.Gray{Pix: colour.Y, Stride: colour.YStride, Rect: colour.Rect}, nil
	}
	gray := image.NewGray(img.Bounds())
	draw.Draw(gray, gray.Rect, img, gray.Rect.Min, draw.Src)
	return gray, nil
}

// drawFaces mixes waves whose strength falls with their frequency, as in a
// photograph. The descriptors' spectrum then has the slow decay that makes PCA hard.
func drawFaces(count int) []*image.Gray {
	const waves = 48
	basis := models.NewMatrix(waves, photoSize)
	for i := range basis.Data {
		frequency, at := float64(i/photoSize+1), float64(i%photoSize)
		basis.Data[i] = float32(math.Cos(math.Pi*frequency*at/photoSize) / (4 + frequency))
	}
	noise, common := dense.NewNoise(seeded(1)), models.NewMatrix(waves, waves)
	noise.AddNormal(common.Data, 150)
	half, levels := models.NewMatrix(waves, photoSize), models.NewMatrix(photoSize, photoSize)
	faces := make([]*image.Gray, count)
	for n := range faces {
		own := common.Clone()
		noise.AddNormal(own.Data, 150)
		dense.Mul(half, own, basis)
		dense.TMul(levels, basis, half)
		noise.AddNormal(levels.Data, 1)
		faces[n] = image.NewGray(image.Rect(0, 0, photoSize, photoSize))
		for i, v := range levels.Data {
			faces[n].Pix[i] = uint8(min(max(128+int(v), 0), 255))
		}
	}
	return faces
}
