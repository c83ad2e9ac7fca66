package sound

import "strings"

// The instruments. The hold of a pitched one is the share of its note's length.
var (
	kick  = []tone{{wave: sine, gain: 0.32, pitch: 150, toPitch: 42, decay: 0.22}, {wave: wind, gain: 0.1, cutoff: 2400, decay: 0.015}}
	snare = []tone{{wave: wind, gain: 0.34, cutoff: 3200, toCutoff: 1800, decay: 0.2, echo: 0.08}, {wave: sine, gain: 0.13, pitch: 240, toPitch: 160, decay: 0.1}}
	rim   = []tone{{wave: wind, gain: 0.26, cutoff: 1700, decay: 0.09, echo: 0.15}, {wave: sine, gain: 0.05, pitch: 420, decay: 0.05}}
	hat   = []tone{{wave: hiss, gain: 0.05, cutoff: 7500, decay: 0.06}}
	crash = []tone{{wave: hiss, gain: 0.06, cutoff: 4500, decay: 1.8, echo: 0.2}}

	roundBass = []tone{{wave: bell, gain: 0.15, pitch: 1, attack: 0.008, hold: 0.6, decay: 0.3}}
	sawBass   = []tone{{wave: saw, gain: 0.12, pitch: 1, cutoff: 16, toCutoff: 3, hold: 0.5, decay: 0.12}, {wave: sine, gain: 0.09, pitch: 1, attack: 0.004, hold: 0.5, decay: 0.1}}
	piano     = []tone{{wave: bell, gain: 0.055, pitch: 1, attack: 0.004, hold: 0.2, decay: 1.7, echo: 0.22}}
	vibes     = []tone{{wave: sine, gain: 0.11, pitch: 1, attack: 0.004, hold: 0.3, decay: 1, echo: 0.4}, {wave: sine, gain: 0.016, pitch: 4, decay: 0.25}}
	pluck     = []tone{{wave: square, gain: 0.046, pitch: 1, cutoff: 7, toCutoff: 1.2, decay: 0.24, echo: 0.45}}
	pad       = []tone{
		{wave: saw, gain: 0.015, pitch: 0.997, cutoff: 3, toCutoff: 5, attack: 0.35, hold: 0.7, decay: 0.9, echo: 0.3},
		{wave: saw, gain: 0.015, pitch: 1.003, cutoff: 5, toCutoff: 3, attack: 0.35, hold: 0.7, decay: 0.9, echo: 0.3},
	}
	lead = []tone{
		{wave: saw, gain: 0.06, pitch: 1.003, cutoff: 6, toCutoff: 3, attack: 0.01, hold: 0.8, decay: 0.2, echo: 0.4},
		{wave: square, gain: 0.04, pitch: 0.997, cutoff: 4, attack: 0.01, hold: 0.8, decay: 0.2, echo: 0.4},
	}
)

var songs = [numMusic]song{MenuMusic: lateShift(), FightMusic: overTheEdge()}

// lateShift is slow and swung, in C major leaning on A minor.
func lateShift() song {
	var (
		f, e, d, c = chord{41, 57, 60, 64, 67}, chord{40, 55, 59, 62, 67}, chord{38, 53, 57, 60, 64}, chord{36, 52, 55, 59, 62}
		a, g, e7   = chord{45, 55, 59, 60, 64}, chord{43, 53, 57, 59, 64}, chord{40, 56, 59, 62, 64}
		verse      = &[barsPerSection]chord{f, e, d, c, f, e7, a, g}
		bridge     = &[barsPerSection]chord{d, g, e, a, d, e, f, e7}

		keys  = score(piano, 0, "* - - - - - * - - - . . . . . .  * - - - - - - - . . b . c . d .")
		bass  = score(roundBass, 0, "R - - - - - . R - - r - . . R .")
		kicks = score(kick, 0, "o . . . . . . o . . o . . . . .")
		rims  = score(rim, -0.15, ". . . . x . . . . . . . x . . .  . . . . x . . . . . . . x . . o")
		hats  = score(hat, 0.3, "x . o . x . o o x . o . x . o o")
		air   = score(pad, 0, "* - - - - - - - - - - - - - - -")
		drops = score(pluck, -0.4, "A . . C . . B . D . . C . . B .")
		tune  = score(vibes, 0.15, `
			. . . . 76 - 79 - 81 - - - 79 - 76 -   74 - - - - - 71 - 74 - - - . . . .
			. . . . 72 - 74 - 77 - - - 76 - 72 -   71 - - - - - 67 - - - - - . . . .
			. . . . 76 - 79 - 81 - - - 84 - 81 -   83 - - - - - 80 - 76 - - - 74 - - -
			72 - - 74 - - 76 - - - - - 69 - 72 -   71 - - - - - - - . . . . . . . .`)
		answer = score(vibes, 0.15, `
			81 - - - - - 77 - 76 - 77 - 81 - - -   83 - - - - - 79 - - - . . 76 - 77 -
			79 - - - - - 76 - 74 - 76 - 79 - - -   76 - - - - - 72 - - - - - . . . .
			. . 69 - 72 - 74 - 77 - - - 76 - 74 -  . . 71 - 74 - 76 - 79 - - - 76 - 74 -
			76 - - - - - 72 - 81 - - - 79 - - -    80 - - - - - 76 - - - - - . . . .`)
	)
	return song{tempo: 88, swing: 0.16, sections: []section{
		{verse, []part{keys, bass, hats, drops}},
		{verse, []part{keys, bass, kicks, rims, hats, tune}},
		{bridge, []part{keys, bass, kicks, rims, hats, air, answer}},
		{verse, []part{air, drops, keys}},
		{verse, []part{keys, bass, kicks, rims, hats, drops, tune}},
		{bridge, []part{keys, bass, kicks, rims, hats, air, drops}},
	}}
}

// overTheEdge drives, in A minor. Its tempo puts the echo on the dotted eighth.
func overTheEdge() song {
	var (
		a, f, c, g = chord{33, 57, 60, 64, 69}, chord{29, 57, 60, 65, 69}, chord{36, 55, 60, 64, 67}, chord{31, 55, 59, 62, 67}
		d, e       = chord{38, 57, 62, 65, 69}, chord{28, 56, 59, 64, 68}
		verse      = &[barsPerSection]chord{a, a, f, g, a, a, d, e}
		chorus     = &[barsPerSection]chord{f, g, a, c, d, f, e, e}

		kicks  = score(kick, 0, "x . . . x . . . x . . . x . . .")
		broken = score(kick, 0, "x . . . . . x . . . x . . . . .")
		snares = score(snare, 0, `
			. . . . x . . . . . . . x . . .   . . . . x . . . . . . . x . . o
			. . . . x . . . . . . . x . . .   . . . . x . . o . . o . x o x x`)
		hats    = score(hat, 0.3, "o . x o o . x . o . x o o . x x")
		splash  = score(crash, -0.3, "x"+strings.Repeat(" .", 4*stepsPerBar-1))
		gallop  = score(sawBass, 0, "R . r R . R r . R . r R . R r r")
		octaves = score(sawBass, 0, "R . r r R . r r R . r r R . r r")
		long    = score(roundBass, 0, "r - - - - - r - - - r - - - - -")
		ripple  = score(pluck, -0.35, "a c d B a c d C a c d B D C B d")
		air     = score(pad, 0, "* - - - - - - - - - - - - - - -")
		stabs   = score(pluck, 0, ". . * . . . . * . . * . . . . .")
		riff    = `
			69 - - 72 - - 76 - . . 74 - 72 - 74 -   76 - - - - - 69 - - - . . . . 67 -
			69 - - 72 - - 77 - . . 76 - 72 - 69 -   74 - - - - - 71 - - - 67 - - - . .
			69 - - 72 - - 76 - . . 79 - 76 - 79 -   81 - - - - - 76 - - - . . 72 - 76 -
			77 - - 76 - - 74 - - - 69 - 74 - 77 -   76 - - - - - 71 - - - 68 - - - . .`
		anthem = score(lead, 0.1, `
			81 - - - - - 79 - 77 - - - 72 - - -   79 - - - - - 77 - 74 - - - 71 - 74 -
			76 - - - - - 72 - 76 - - - 81 - 83 -  84 - - - - - 83 - 79 - - - 76 - - -
			77 - - - - - 81 - 86 - - - 84 - 81 -  84 - - - - - 81 - 77 - - - 81 - - -
			83 - - - - - 80 - 76 - - - 80 - 83 -  80 - - - - - - - - - - - . . . .`)
	)
	return song{tempo: 132, sections: []section{
		{verse, []part{kicks, snares, hats, gallop, stabs, splash}},
		{verse, []part{kicks, snares, hats, gallop, stabs, score(lead, 0.1, riff)}},
		{chorus, []part{kicks, snares, hats, octaves, air, ripple, anthem, splash}},
		{verse, []part{broken, hats, long, air, score(vibes, 0.2, riff)}},
		{verse, []part{kicks, snares, hats, gallop, ripple, splash}},
		{chorus, []part{broken, snares, hats, gallop, air, ripple}},
		{chorus, []part{kicks, snares, hats, octaves, air, ripple, anthem, splash}},
	}}
}
