package method

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// answer describes a file that the program must write.
type answer struct {
	name       string
	rows, cols int
	// item is what a line stands for, and layout what it must hold.
	item, layout string
	// binary allows 0 and 1 alone.
	binary bool
}

// read returns the answer's numbers, row by row.
func (f folder) read(a answer) ([]float64, error) {
	file, err := os.Open(filepath.Join(f.dir, a.name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the program wrote no %s; write it into the folder that is the last argument", a.name)
	}
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	return a.parse(file)
}

func (a answer) parse(r io.Reader) ([]float64, error) {
	const bytesPerNumber = 64
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, bufio.MaxScanTokenSize+bytesPerNumber*a.cols)
	var numbers []float64
	line, rows := 1, 0
	for ; lines.Scan(); line++ {
		text := strings.TrimSpace(lines.Text())
		if text == "" || line == 1 && strings.EqualFold(strings.Trim(text, `"`), "score") {
			continue
		}
		if rows++; rows > a.rows {
			continue // Counting on makes a better message.
		}
		var err error
		if numbers, err = a.appendRow(numbers, text); err != nil {
			return nil, fmt.Errorf("%s:%d: %w; write %s on each line", a.name, line, err, a.layout)
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("%s:%d: %w; write %s on each line", a.name, line, err, a.layout)
	}
	if rows != a.rows {
		return nil, fmt.Errorf("%s has %d lines for %d %ss; write one for each %s, in their order", a.name, rows, a.rows, a.item, a.item)
	}
	return numbers, nil
}

func (a answer) appendRow(numbers []float64, text string) ([]float64, error) {
	cells := strings.Split(text, ",")
	if len(cells) == 1 {
		cells = strings.Fields(text)
	}
	if len(cells) != a.cols {
		return nil, fmt.Errorf("found %d values", len(cells))
	}
	for _, cell := range cells {
		x, err := strconv.ParseFloat(strings.TrimSpace(cell), 64)
		switch {
		case err != nil || math.IsNaN(x) || math.IsInf(x, 0):
			return nil, fmt.Errorf("%.40q is not a finite number", cell)
		case a.binary && x != 0 && x != 1:
			return nil, fmt.Errorf("%.40q is neither 0 nor 1", cell)
		}
		numbers = append(numbers, x)
	}
	return numbers, nil
}
