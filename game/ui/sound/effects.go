package sound

import (
	"math"
	"slices"

	"github.com/rooftop/rooftop/game"
)

// Effect is a sound of the menus.
type Effect uint8

// The sounds of the menus.
const (
	Move Effect = iota
	Accept
	Back
	Refuse
	Chat
	Join
	Leave
	Notice
	Key
	numEffects
)

// Cue is an event of a fight, as the listener stands to it.
type Cue struct {
	game.Event
	// Mine is true if the listener's fighter did or suffered it. At the end of a round or match,
	// it is true unless the listener lost.
	Mine bool
}

// hertz is the pitch of a MIDI note: 69 is the A at 440.
func hertz(note int) float64 { return 440 * math.Exp2(float64(note-69)/12) }

// run plays notes one after another.
func run(t tone, gap float64, notes ...int) []tone {
	tones := make([]tone, len(notes))
	for i, note := range notes {
		tones[i] = t
		tones[i].pitch, tones[i].delay = hertz(note), t.delay+gap*float64(i)
	}
	return tones
}

func chime(gain, gap float64, notes ...int) []tone {
	return run(tone{wave: bell, gain: gain, decay: 0.16 + 3*gap, echo: 0.12}, gap, notes...)
}

func brass(gain, gap, hold float64, notes ...int) []tone {
	return run(tone{wave: saw, gain: gain, cutoff: 3800, toCutoff: 900, attack: 0.012, hold: hold, decay: 0.45, echo: 0.25}, gap, notes...)
}

func whoosh(gain, from, to, length float64) []tone {
	return []tone{{wave: wind, gain: gain, cutoff: from, toCutoff: to, attack: length * 0.25, decay: length * 0.75}}
}

// thump is a body blow: a falling tone for weight, and noise for the smack.
func thump(gain, pitch, length float64) []tone {
	return []tone{
		{wave: sine, gain: gain, pitch: pitch, toPitch: pitch / 4, decay: length},
		{wave: square, gain: gain * 0.3, pitch: pitch * 1.5, toPitch: pitch / 2, cutoff: 1800, toCutoff: 300, decay: length * 0.6},
		{wave: rumble, gain: gain * 1.1, cutoff: 6000, toCutoff: 500, decay: length * 0.65},
	}
}

// clang is struck metal, whose overtones are not in tune.
func clang(gain, pitch, length float64) []tone {
	return []tone{
		{wave: bell, gain: gain, pitch: pitch, decay: length, echo: 0.15},
		{wave: sine, gain: gain * 0.6, pitch: pitch * 2.76, decay: length * 0.7},
		{wave: hiss, gain: gain * 0.8, cutoff: 3500, decay: 0.04},
	}
}

func blast(gain, length float64) []tone {
	return []tone{
		{wave: sine, gain: gain, pitch: 130, toPitch: 32, decay: length * 0.8},
		{wave: rumble, gain: gain * 1.7, cutoff: 3200, toCutoff: 120, decay: length, echo: 0.2},
	}
}

func slide(w wave, gain, from, to, length float64) []tone {
	return []tone{{wave: w, gain: gain, pitch: from, toPitch: to, cutoff: 2800, attack: 0.01, hold: length * 0.4, decay: length * 0.6}}
}

var menuSounds = [numEffects][]tone{
	Move:   {{wave: bell, gain: 0.16, pitch: hertz(81), decay: 0.07}},
	Accept: chime(0.2, 0.055, 76, 83),
	Back:   chime(0.18, 0.055, 76, 69),
	Refuse: run(tone{wave: square, gain: 0.13, cutoff: 900, hold: 0.04, decay: 0.07}, 0.11, 50, 49),
	Chat:   {{wave: sine, gain: 0.24, pitch: 620, toPitch: 1250, decay: 0.12}},
	Join:   chime(0.18, 0.07, 72, 76, 79),
	Leave:  chime(0.16, 0.08, 76, 72, 69),
	Notice: chime(0.18, 0.12, 81, 88),
	Key:    {{wave: wind, gain: 0.4, cutoff: 2600, decay: 0.03}},
}

var (
	plummet = slices.Concat(slide(sine, 0.17, 1500, 260, 0.9), whoosh(0.5, 1800, 300, 0.9))
	knell   = clang(0.22, 660, 1.1)
)

// fightSounds leaves out the lobby's events, for which the menus play their own.
var fightSounds = map[game.EventKind][]tone{
	game.Swung:       whoosh(0.9, 700, 2600, 0.13),
	game.ChargeBegan: {{wave: saw, gain: 0.18, pitch: 90, toPitch: 280, cutoff: 300, toCutoff: 1800, attack: 0.28, decay: 0.2}},
	game.ChargeFull:  chime(0.17, 0.035, 88, 95),
	game.SwungHeavy:  slices.Concat(whoosh(1.1, 1700, 260, 0.28), slide(sine, 0.14, 190, 70, 0.2)),
	game.Dashed:      whoosh(0.7, 4200, 900, 0.2),
	game.Threw:       slices.Concat(whoosh(0.4, 1500, 5200, 0.16), slide(sine, 0.08, 1500, 800, 0.14)),
	game.Slammed:     slices.Concat(blast(0.6, 0.6), thump(0.3, 170, 0.2)),
	game.Rushed:      slices.Concat(whoosh(1.1, 300, 2200, 0.45), slide(saw, 0.13, 80, 240, 0.35)),
	game.Warded:      slices.Concat(chime(0.12, 0.04, 69, 76, 81, 84, 88), whoosh(0.3, 600, 5000, 0.4)),
	game.SkillReady:  chime(0.13, 0.06, 84, 91),

	game.Hit:         thump(0.42, 250, 0.14),
	game.HitHard:     thump(0.58, 190, 0.3),
	game.HitCritical: slices.Concat(thump(0.58, 210, 0.3), clang(0.17, 1320, 0.3)),
	game.Blocked:     slices.Concat(thump(0.2, 330, 0.07), clang(0.12, 520, 0.12)),
	game.Parried:     slices.Concat(clang(0.3, 1175, 0.6), chime(0.12, 0.05, 93, 98)),
	game.GuardBroke:  slices.Concat(thump(0.42, 200, 0.25), chime(0.12, 0.03, 99, 94, 90, 85), whoosh(0.5, 7000, 2500, 0.3)),
	game.Dodged:      slide(sine, 0.13, 700, 1900, 0.1),
	game.Bounced:     slices.Concat(thump(0.36, 140, 0.18), clang(0.07, 240, 0.2)),
	game.Teetered:    run(tone{wave: square, gain: 0.08, cutoff: 2200, decay: 0.09}, 0.06, 76, 79, 76, 79),
	game.Tumbled:     plummet,
	game.Fell:        slices.Concat(plummet, knell),
	game.KnockedOut:  slices.Concat(blast(0.5, 0.6), knell),
	game.Arrived:     thump(0.24, 130, 0.18),

	game.ItemAppeared: chime(0.09, 0.05, 86, 93),
	game.PickedUp:     run(tone{wave: square, gain: 0.1, cutoff: 3600, decay: 0.16, echo: 0.1}, 0.05, 76, 81, 88),
	game.Healed:       run(tone{wave: sine, gain: 0.12, attack: 0.02, decay: 0.3, echo: 0.2}, 0.06, 79, 84),
	game.PipeBroke:    slices.Concat(clang(0.2, 410, 0.3), chime(0.08, 0.07, 80, 77, 73)),
	game.ShotBroke:    slices.Concat(clang(0.11, 2100, 0.12), whoosh(0.25, 7000, 4000, 0.12)),
	game.Exploded:     blast(0.78, 1.1),

	game.HazardWarned: run(tone{wave: square, gain: 0.13, cutoff: 1700, hold: 0.06, decay: 0.08}, 0.2, 81, 81),
	game.SuddenDeath:  slices.Concat(blast(0.3, 1.2), run(tone{wave: saw, gain: 0.14, cutoff: 2000, hold: 0.2, decay: 0.12, echo: 0.3}, 0.27, 74, 68, 74, 68)),
	game.RoofCrumbled: slices.Concat(blast(0.24, 0.9), run(tone{wave: wind, gain: 0.5, cutoff: 900, decay: 0.07}, 0.09, 0, 0, 0)),
	game.WaveBegan:    brass(0.15, 0.12, 0.06, 57, 64, 69),
	game.BossCame:     slices.Concat(blast(0.5, 1), brass(0.22, 0.3, 0.2, 45, 46, 39)),

	game.Counted:    run(tone{wave: bell, gain: 0.28, hold: 0.05, decay: 0.25, echo: 0.12}, 0, 69),
	game.FightBegan: slices.Concat(clang(0.25, 880, 0.9), brass(0.11, 0, 0.15, 57, 64, 69), thump(0.3, 160, 0.3)),
	game.RoundEnded: brass(0.15, 0.1, 0.08, 69, 72, 76, 81),
	game.MatchEnded: slices.Concat(brass(0.13, 0.13, 0.06, 67, 72, 76, 79), run(tone{wave: saw, gain: 0.09, cutoff: 3400, toCutoff: 1000, delay: 0.6, attack: 0.02, hold: 0.5, decay: 1.2, echo: 0.3}, 0.01, 60, 72, 76, 79, 84)),
}

var defeat = brass(0.14, 0.2, 0.1, 69, 67, 65, 64)

var hazardSounds = map[game.HazardKind][]tone{
	game.Steam:     {{wave: hiss, gain: 0.17, cutoff: 1800, toCutoff: 4200, attack: 0.04, hold: 0.5, decay: 0.6}},
	game.Gust:      {{wave: wind, gain: 1, cutoff: 350, toCutoff: 950, attack: 0.5, hold: 1.2, decay: 1.2}},
	game.Sparks:    slices.Concat(slide(saw, 0.12, 100, 96, 0.8), run(tone{wave: hiss, gain: 0.22, cutoff: 3000, decay: 0.06}, 0.13, 0, 0, 0, 0, 0)),
	game.Skylights: slices.Concat(slide(saw, 0.06, 170, 320, 0.22), clang(0.16, 300, 0.4)),
}

func (c Cue) tones() []tone {
	switch {
	case c.Kind == game.HazardBegan:
		return hazardSounds[game.HazardKind(c.Amount)]
	case c.Kind == game.SkillReady && !c.Mine:
		return nil
	case (c.Kind == game.RoundEnded || c.Kind == game.MatchEnded) && !c.Mine:
		return defeat
	}
	return fightSounds[c.Kind]
}

func (m *mixer) cue(cues []Cue) {
	for i, c := range cues {
		// A slam that hits five sounds one hit: five in step would only be louder.
		if !c.Mine && slices.ContainsFunc(cues[:i], func(earlier Cue) bool { return earlier.Kind == c.Kind }) {
			continue
		}
		gain, pitch, pan := 1.0, 1.0, 0.0
		if c.Kind < game.HazardWarned || c.Kind == game.Tumbled {
			// No two blows sound quite alike, and the listener's own stand out of a crowd.
			pitch = 0.95 + 0.1*float64(c.ID*0x9e3779b1>>24)/256
			pan = 0.6 * min(max(2*float64(c.Pos.X)/float64(game.Width)-1, -1), 1)
			if !c.Mine {
				gain = 0.62
			}
		}
		if c.Kind == game.Swung {
			pitch *= 1 + 0.15*float64(min(max(c.Amount, 0), 2))
		}
		m.effects.play(c.tones(), gain, pitch, pan)
	}
}
