// Cutfont writes the Simplified Chinese face of bitmapfont in the form that package paint embeds.
package main

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"log"
	"os"
	"unicode"

	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/image/math/fixed"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: cutfont FILE")
	}
	glyphs := make([][16]uint16, 0x10000)
	for r := range glyphs {
		glyphs[r] = cut(rune(r))
	}
	var file bytes.Buffer
	packer := gzip.NewWriter(&file)
	if err := errors.Join(binary.Write(packer, binary.BigEndian, glyphs), packer.Close()); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], file.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}

// cut is the rows of a glyph, or zeros if the face lacks it.
func cut(r rune) (rows [16]uint16) {
	box, mask, corner, _, _ := bitmapfont.FaceSC.Glyph(fixed.Point26_6{}, r)
	for y := range box.Dy() {
		for x := range box.Dx() {
			if _, _, _, alpha := mask.At(corner.X+x, corner.Y+y).RGBA(); alpha != 0 {
				rows[y] |= 1 << x
			}
		}
	}
	if rows != [16]uint16{} || unicode.Is(unicode.Zs, r) {
		rows[0] |= uint16(box.Dx()) << 12
	}
	return rows
}
