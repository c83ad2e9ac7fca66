package puppet

import (
	"math"

	"github.com/rooftop/rooftop/game/ui/paint"
)

// Enemies are drab with red eyes, so that none is taken for a player.
var (
	gang   = paint.Hex(0x8d92ad)
	soot   = paint.Hex(0x45445e)
	pallor = paint.Hex(0xb9c4b4)
	sore   = paint.Hex(0xd9909b)
	plum   = paint.Hex(0x7a2f6e)
	glare  = paint.Hex(0xff3b4e)
)

func thugHead(r *rig) {
	r.ball(paint.Point{}, headRadius, pallor)
	r.band(math.Pi, 0.3, 5.5, paint.Ink)
	r.eyes(0, 1.5, 0, glare)
	r.mouth(-1.2)
	r.dome(4.5, 10, soot)
	r.ball(paint.Pt(0, -15), 2.2, glare)
}

func thugTrim(r *rig) {
	for _, height := range [...]float64{0.3, 0.85} {
		at := r.flat(r.Stance[hip].mix(r.Stance[chest], height))
		r.c.Line(at.Add(paint.Pt(-6.6, 1)), at.Add(paint.Pt(6.6, 1)), 2.6, r.dye(soot))
	}
}

func thugBat(r *rig) { r.strand(1.3, 3.2, paint.Hex(0xc79a66), r.along(-3), r.along(22)) }

func prowlerHead(r *rig) {
	for _, side := range [...]float64{-1, 1} {
		ear := r.onHead(-2, side*9, 8.5)
		r.ball(ear, 5.2, gang)
		if r.frontal() {
			r.c.Disc(ear, 3, r.dye(sore))
		}
	}
	r.ball(paint.Point{}, headRadius, gang)
	if r.gaze.Y > -0.3 {
		nose := r.onHead(15, 0, -3.5)
		r.solid(r.onHead(6, 0, -3), nose, 4.2, 2, gang)
		r.c.Disc(nose, 2, r.dye(sore))
	}
	r.eyes(2.5, 1.6, 2, glare)
}

func prowlerTail(r *rig) {
	var points [5]paint.Point
	for i := range points {
		n := float64(i)
		points[i] = r.flat(r.Stance[hip].add(vec{-4 - 5.5*n, math.Sin(r.Time*7-n) * n * 1.6, n*n*0.9 - 2*n}))
	}
	r.strand(1.8, 0.7, sore, points[:]...)
}

func slingerHead(r *rig) {
	for i := range 4 {
		f := 5 - 4.5*float64(i)
		r.strand(2.8, 0.6, bottleGlass, r.onHead(f*0.8, 0, 7), r.onHead(f*1.5, 0, 18-math.Abs(f)*0.5))
	}
	r.ball(paint.Point{}, headRadius, pallor)
	r.band(math.Pi, -4.2, 6.5, soot)
	r.eyes(1.8, 1.5, 2, glare)
}

func slingerPack(r *rig) {
	at := r.flat(r.Stance[chest].add(vec{-8, 0, -1}))
	for _, x := range [...]float64{-5.5, 0, 5.5} {
		DrawBottle(r.c, at.Add(paint.Pt(x*1.5, -15)), at.Add(paint.Pt(x, -2)))
	}
	r.plate(paint.Hex(0x94683f), at.Add(paint.Pt(-8.5, -3)), at.Add(paint.Pt(8.5, -3)), at.Add(paint.Pt(7.5, 8)), at.Add(paint.Pt(-7.5, 8)))
}

func slingerBottle(r *rig) { DrawBottle(r.c, r.along(0), r.along(13)) }

func bossHead(r *rig) {
	r.ball(paint.Point{}, headRadius, paint.Hex(0xe0b3a4))
	r.eyes(0.5, 1.4, 2.4, glare)
	if r.frontal() {
		r.c.Ring(r.onHead(6, 3.9, 0.5), 3, 1, r.dye(gold))
		for _, side := range [...]float64{-1, 1} {
			r.strand(1.9, 0.6, linen, r.onHead(7, side*1.8, -4), r.onHead(6, side*7, -5.5), r.onHead(5, side*11.5, -2.5))
		}
	}
	r.brim(6.5, 14.5, 0, soot)
	r.plate(soot, paint.Pt(-8, -6.5), paint.Pt(-9.5, -24), paint.Pt(0, -25.5), paint.Pt(9.5, -24), paint.Pt(8, -6.5), paint.Pt(0, -5))
	r.c.Path(3, r.dye(glare), paint.Pt(-6.8, -10), paint.Pt(0, -8.8), paint.Pt(6.8, -10))
}

func bossTrim(r *rig) {
	if r.frontal() {
		r.c.Polygon(r.dye(linen), r.onTorso(1.45, -5), r.onTorso(1.45, 5), r.onTorso(-0.1, 0))
		r.c.Taper(r.onTorso(1, 0), r.onTorso(0.35, 0), 0.9, 1.6, r.dye(glare), r.dye(glare))
		r.c.Path(1, r.dye(gold), r.onTorso(0.1, 2), r.onTorso(-0.2, 5), r.onTorso(0.15, 8))
	}
}

func bossKey(r *rig) {
	tip := r.along(27)
	side := tip.Sub(r.along(0)).Unit().Normal().Mul(5.5)
	r.strand(1.4, 1.4, gold, r.along(26), r.along(26).Add(side))
	r.strand(1.4, 1.4, gold, r.along(20), r.along(20).Add(side))
	r.strand(1.7, 1.7, gold, r.along(-4), tip)
	r.c.Ring(r.along(-8), 4, 2+2*ink, paint.Ink)
	r.c.Ring(r.along(-8), 4, 2, r.dye(gold))
}
