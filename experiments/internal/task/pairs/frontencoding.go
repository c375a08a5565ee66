package pairs

import (
	"encoding/binary"
	"io"

	"github.com/highorder/highorder/models"
)

// writeMatrix leaves out the number of rows, which the reader knows.
func writeMatrix(w io.Writer, m models.Matrix) error {
	if err := binary.Write(w, binary.LittleEndian, int64(m.Cols)); err != nil {
		return err
	}
	return binary.Write(w, binary.LittleEndian, m.Data)
}

func readMatrix(r io.Reader, rows int) (models.Matrix, error) {
	var cols int64
	if err := binary.Read(r, binary.LittleEndian, &cols); err != nil {
		return models.Matrix{}, err
	}
	m := models.NewMatrix(rows, int(cols))
	return m, binary.Read(r, binary.LittleEndian, m.Data)
}

// writeTriangle writes the lower half of a symmetric matrix, row by row.
func writeTriangle(w io.Writer, m models.Matrix) error {
	for i := range m.Rows {
		if err := binary.Write(w, binary.LittleEndian, m.Row(i)[:i+1]); err != nil {
			return err
		}
	}
	return nil
}

func readTriangle(r io.Reader, n int) (models.Matrix, error) {
	m := models.NewMatrix(n, n)
	for i := range n {
		row := m.Row(i)[:i+1]
		if err := binary.Read(r, binary.LittleEndian, row); err != nil {
			return models.Matrix{}, err
		}
		for j, v := range row {
			m.Row(j)[i] = v
		}
	}
	return m, nil
}
