package puppet

import (
	"math"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/ui/paint"
)

// costume is a class's build and clothes. Lengths are in the units of a stance.
type costume struct {
	// size scales everything, width only what lies to the side, and headSize only the head.
	size, width, headSize float64
	// height is that of the top of the hat, and stoop how far the head is sunk.
	height, stoop                           float64
	girth, waist, limb, fist                float64
	shirt, sleeves, gloves, trousers, shoes paint.Color
	// head draws about the head's middle. The others may be nil.
	head, trim, back, weapon func(*rig)
}

var (
	// own stands for the colour of the seat or team.
	own = paint.Color{R: -1}

	fair  = paint.Hex(0xffd3b0)
	tan   = paint.Hex(0xe8a777)
	brown = paint.Hex(0xb87650)
	cloth = paint.Hex(0x34305e)
	denim = paint.Hex(0x3d4f96)
	steel = paint.Hex(0xc3cde6)
	linen = paint.Hex(0xfff1dc)
	flame = paint.Hex(0xff7a2e)
	gold  = paint.Hex(0xffd45e)
)

var costumes = [game.NumClasses]costume{
	game.Kite: {
		size: 1.08, width: 0.95, headSize: 1, height: 54, girth: 6.6, waist: 5.2, limb: 2.5, fist: 3.3,
		shirt: own, sleeves: cloth, gloves: linen, trousers: cloth, shoes: linen,
		head: kiteHead, trim: kiteTrim, back: kiteScarf,
	},
	game.Brick: {
		size: 1.2, width: 1.45, headSize: 0.82, height: 49, stoop: 1, girth: 11.5, waist: 8.5, limb: 3.7, fist: 6,
		shirt: own, sleeves: brown, gloves: steel, trousers: denim, shoes: paint.Hex(0x8a5a36),
		head: brickHead, trim: brickTrim,
	},
	game.Comet: {
		size: 1.12, width: 1.1, headSize: 0.95, height: 57, girth: 8, waist: 5.8, limb: 2.9, fist: 5,
		shirt: cloth, sleeves: tan, gloves: own, trousers: own, shoes: linen,
		head: cometHead, trim: cometTrim,
	},
	game.Moth: {
		size: 1.1, width: 1, headSize: 1, height: 57, girth: 6, waist: 8.4, limb: 2.4, fist: 2.9,
		shirt: own, sleeves: own, gloves: linen, trousers: cloth, shoes: cloth,
		head: mothHead, trim: mothRuff, back: mothWings, weapon: mothStaff,
	},
	game.Thug: {
		size: 1, width: 1.2, headSize: 0.92, height: 50, stoop: 2, girth: 8.6, waist: 7.6, limb: 3, fist: 3.6,
		shirt: gang, sleeves: gang, gloves: pallor, trousers: soot, shoes: soot,
		head: thugHead, trim: thugTrim, weapon: thugBat,
	},
	game.Prowler: {
		size: 0.8, width: 1, headSize: 1.05, height: 48, stoop: 6, girth: 6.8, waist: 6.4, limb: 2.4, fist: 3.2,
		shirt: soot, sleeves: gang, gloves: sore, trousers: gang, shoes: sore,
		head: prowlerHead, back: prowlerTail,
	},
	game.Slinger: {
		size: 1.02, width: 0.9, headSize: 0.88, height: 50, stoop: -1, girth: 5.6, waist: 4.6, limb: 2.1, fist: 3,
		shirt: paint.Hex(0x7d8a55), sleeves: pallor, gloves: pallor, trousers: soot, shoes: gang,
		head: slingerHead, back: slingerPack, weapon: slingerBottle,
	},
	game.Boss: {
		size: 1.6, width: 1.45, headSize: 0.8, height: 58, girth: 10.5, waist: 11.5, limb: 3.3, fist: 4.4,
		shirt: plum, sleeves: plum, gloves: linen, trousers: soot, shoes: soot,
		head: bossHead, trim: bossTrim, weapon: bossKey,
	},
}

func kiteHead(r *rig) {
	for _, side := range [...]float64{-1, 1} {
		root := r.onHead(0, side*6, 5)
		tip := r.onHead(-2-3*r.Speed, side*9.5, 17)
		r.plate(own, root.Add(paint.Pt(-4, 0)), tip, root.Add(paint.Pt(4, 0)))
		if r.frontal() {
			r.c.Taper(root.Mix(tip, 0.3), root.Mix(tip, 0.66), 1.4, 0.5, r.dye(linen), r.dye(linen))
		}
	}
	r.ball(paint.Point{}, headRadius, own)
	r.face(cloth)
	r.band(1.05, 0.6, 6, fair)
	r.eyes(0, 1.35, 1.6, paint.Ink)
}

func kiteTrim(r *rig) {
	r.belt(cloth)
	neck := r.flat(r.Stance[chest].mix(r.Stance[head], 0.22))
	r.strand(2.5, 2.5, linen, neck.Add(paint.Pt(-5.5, -1)), neck.Add(paint.Pt(0, 1.2)), neck.Add(paint.Pt(5.5, -1)))
}

func kiteScarf(r *rig) {
	neck := r.Stance[chest].mix(r.Stance[head], 0.3)
	for tail, length := range [...]float64{4.4, 6.2} {
		var points [5]paint.Point
		for i := range points {
			n := float64(i)
			wave := math.Sin(r.Time*9-n*1.3+float64(tail)*2) * n
			p := neck.add(vec{-3 - n*length*(0.85+0.4*r.Speed), wave * 0.5, wave*0.7 - n*(1-r.Speed)*(2.2-1.6*float64(tail))})
			// A breeze from the right keeps the scarf in sight when the back is not.
			points[i] = r.flat(p).Add(paint.Pt(-n*length*0.75*math.Abs(r.forward.Y)*(1-0.7*r.Speed), 0))
		}
		r.strand(2.6, 1.3, linen, points[:]...)
	}
}

func brickHead(r *rig) {
	r.ball(paint.Point{}, headRadius, brown)
	r.band(1.5, -4.6, 6.5, paint.Hex(0x3a2430))
	if r.frontal() {
		r.c.Line(r.onHead(6.5, -2, -4.6), r.onHead(6.5, 2, -4.6), 1.5, r.dye(linen))
	}
	r.eyes(0.6, 1.3, 0, paint.Ink)
	r.brim(5.2, 12.5, 1.5, own)
	r.dome(5.8, 10, own)
	if r.gaze.Y > -0.2 {
		lamp := r.onHead(7.5, 0, 11)
		r.ball(lamp, 2.3, linen)
		r.c.Glow(lamp, 9, 9, gold.Light(0.5))
	}
}

func brickTrim(r *rig) {
	for _, side := range [...]float64{-1, 1} {
		r.c.Line(r.onTorso(0.15, side*4), r.onTorso(1.55, side*5.2), 2.4, r.dye(linen))
	}
	r.belt(cloth)
	if r.frontal() {
		r.c.Disc(r.onTorso(0.17, 0), 2.2, r.dye(gold))
	}
}

func cometHead(r *rig) {
	var tongues [5][2]paint.Point
	for i := range tongues {
		side := float64(i - 2)
		flicker := math.Sin(r.Time*13 + side*2.3)
		root := paint.Pt(side*2.9, -7.6+0.6*math.Abs(side))
		tip := r.onHead(-5-9*r.Speed, 0, 20-3.2*math.Abs(side)-4*r.Speed+1.6*flicker)
		tongues[i] = [2]paint.Point{root, tip.Add(paint.Pt(side*5.2+flicker*0.8, 0))}
		r.c.Taper(root, tongues[i][1], 5+ink, 0.5+ink, paint.Ink, paint.Ink)
	}
	r.ball(paint.Point{}, headRadius, tan)
	hair, glow := r.dye(own), r.dye(r.Color.Mix(linen, 0.7))
	if r.gaze.Y < -0.25 {
		r.c.Disc(paint.Pt(0, -1.4), headRadius-1, hair)
	}
	for _, t := range tongues {
		r.c.Taper(t[0], t[1], 5, 0.5, hair, glow)
	}
	r.band(math.Pi, 4.4, 3.4, cloth)
	r.eyes(-1.6, 1.3, 1.5, paint.Ink)
	r.mouth(1.2)
}

func cometTrim(r *rig) {
	if r.frontal() {
		r.c.Polygon(r.dye(own), r.onTorso(1.3, -3.4), r.onTorso(1.3, 3.4), r.onTorso(0.3, 0))
	}
	r.belt(gold)
}

func mothHead(r *rig) {
	for _, side := range [...]float64{-1, 1} {
		sway := math.Sin(r.Time*4+side) * 0.8
		knee, tip := r.onHead(2-3*r.Speed, side*5, 15), r.onHead(1-6*r.Speed, side*(11+sway), 19)
		r.strand(0.6, 0.6, linen, r.onHead(2, side*3, 8), knee)
		r.strand(1, 2.2, linen, knee, tip)
	}
	r.ball(paint.Point{}, headRadius, own)
	r.face(paint.Hex(0x1a1333))
	r.eyes(-0.6, 2, 0, paint.Hex(0xfff3b0))
}

func mothRuff(r *rig) {
	r.belt(linen)
	neck := r.flat(r.Stance[chest].mix(r.Stance[head], 0.15))
	for _, x := range [...]float64{-5, 5, 0} {
		r.ball(neck.Add(paint.Pt(x, 1.5-math.Abs(x)*0.3)), 3.4, linen)
	}
}

func mothWings(r *rig) {
	beat := 0.5 + 0.5*math.Sin(r.Time*5) + 0.6*r.Speed*math.Sin(r.Time*22)
	root := r.flat(r.Stance[chest].add(vec{f: -3}))
	for _, side := range [...]float64{-1, 1} {
		// Wings are spread across the screen whatever the facing: edge on, they would vanish.
		span := side*(0.62+0.38*math.Abs(r.forward.Y)-0.1*beat) - 0.42*r.forward.X
		at := func(out, up float64) paint.Point { return root.Add(paint.Pt(out*span, -up)) }
		full := 0.45 + 0.55*min(math.Abs(span), 1)
		r.strand(2, 4.6*full, own, at(2, -3), at(12, -11))
		r.strand(2.5, 7.6*full, linen, at(2, 0), at(16, 6))
		r.c.Disc(at(16.5, 6.2), 4*full, r.shade(own))
		r.c.Disc(at(16.5, 6.2), 1.7*full, paint.Ink)
	}
}

func mothStaff(r *rig) {
	lamp := r.along(27)
	r.strand(1.1, 1.1, brown, r.along(-15), lamp)
	r.ball(lamp, 3.6, paint.Hex(0xfff3b0))
	r.c.Glow(lamp, 15, 15, gold.Light(0.55*(1-r.Washed)))
}
