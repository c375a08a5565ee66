package method

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

// folder is where one job's files lie.
type folder struct{ dir, arrays string }

// formatVersion rises when a program written for an older one would misread the folder.
const formatVersion = 1

// brief is the content of task.json.
type brief struct {
	Format   int         `json:"format"`
	Task     config.Task `json:"task"`
	Seed     int32       `json:"seed"`
	Features int         `json:"features,omitempty"`
	Width    int         `json:"width,omitempty"`
	Height   int         `json:"height,omitempty"`
	Options  config.Free `json:"options"`
}

func (f folder) writeBrief(b brief) error {
	b.Format = formatVersion
	text, err := json.MarshalIndent(b, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(f.dir, "task.json"), append(text, '\n'), 0o666)
}

// write makes a file of a head and so many rows, which appendRow spells.
func (f folder) write(ctx context.Context, name, head string, rows int, appendRow func([]byte, int) []byte) error {
	file, err := os.Create(filepath.Join(f.dir, name))
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(file, 1<<16)
	_, err = w.WriteString(head)
	var row []byte
	for i := 0; i < rows && err == nil && ctx.Err() == nil; i++ {
		row = appendRow(row[:0], i)
		_, err = w.Write(row)
	}
	return errors.Join(w.Flush(), file.Close(), ctx.Err()) // Flush repeats a write's error.
}

// writePairs adds the column label unless the pairs have no classes.
func (f folder) writePairs(ctx context.Context, name string, p models.Labelled) error {
	head := "left,right,label\n"
	if p.Class == nil {
		head = "left,right\n"
	}
	return f.write(ctx, name, head, len(p.Index), func(out []byte, i int) []byte {
		if out = fmt.Appendf(out, "%d,%d", p.Index[i].Left, p.Index[i].Right); p.Class != nil {
			out = fmt.Appendf(out, ",%d", p.Class[i])
		}
		return append(out, '\n')
	})
}

// writeArray writes shape[0] rows without loss, as CSV or in NumPy's format.
func (f folder) writeArray(ctx context.Context, stem string, shape []int, row func(int) []float32) error {
	if f.arrays == "npy" {
		return f.write(ctx, stem+".npy", string(input.NPYHeader(4, shape...)), shape[0], func(out []byte, i int) []byte {
			for _, x := range row(i) {
				out = binary.LittleEndian.AppendUint32(out, math.Float32bits(x))
			}
			return out
		})
	}
	return f.write(ctx, stem+".csv", "", shape[0], func(out []byte, i int) []byte {
		for j, x := range row(i) {
			if j > 0 {
				out = append(out, ',')
			}
			out = strconv.AppendFloat(out, float64(x), 'g', -1, 32)
		}
		return append(out, '\n')
	})
}
