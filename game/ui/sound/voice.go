package sound

import "math"

const sampleRate = 48000

type wave uint8

const (
	sine wave = iota
	saw
	square
	// bell is a sine bent by its octave, brightest at the start: an electric piano or a chime.
	bell
	// hiss is noise above the cutoff, wind is noise around it, and rumble is noise below it.
	hiss
	wind
	rumble
)

// tone is one layer of a sound. Times are in seconds, and pitches and cutoffs in hertz.
type tone struct {
	wave wave
	gain float64
	// The pitch glides to toPitch, and the filter to toCutoff, unless those are 0.
	// A cutoff of 0 is no filter.
	pitch, toPitch   float64
	cutoff, toCutoff float64
	// After its delay the tone rises for attack, stays for hold, and dies away in decay.
	delay, attack, hold, decay float64
	// echo is the share that is sent round the neighbouring buildings.
	echo float64
}

// voice is a tone that is sounding.
type voice struct {
	tone
	left, right  float64
	age          int // in samples; negative during the delay
	phase, level float64
	low, band    float64 // the filter's state
	noise        uint32
}

// blockSize is the number of samples for which pitch and cutoff stand still.
const blockSize = 32

// block is a stretch of sound: left, right, and the send to the echo.
type block [blockSize][3]float64

func (v *voice) envelope(t float64) float64 {
	attack := max(v.attack, 0.001)
	if t < attack {
		return t / attack
	}
	left := 1 - min(max(t-attack-v.hold, 0)/v.decay, 1)
	return left * left * left
}

// glide moves quickly at first, as a struck thing does.
func glide(from, to, progress float64) float64 {
	if to == 0 {
		return from
	}
	return from * math.Exp(math.Log(to/from)*progress*(2-progress))
}

// render adds the voice's next block to out, and reports whether there is more.
func (v *voice) render(out *block) bool {
	if v.age += blockSize; v.age <= 0 {
		return true
	}
	t := float64(v.age) / sampleRate
	progress := min(t/(v.attack+v.hold+v.decay), 1)
	step := glide(v.pitch, v.toPitch, progress) / sampleRate
	ramp := (v.envelope(t)*v.gain - v.level) / blockSize
	// A state-variable filter in its trapezoidal form, which is stable at any cutoff.
	const damping = 1.1
	g := math.Tan(math.Pi * min(glide(v.cutoff, v.toCutoff, progress)/sampleRate, 0.45))
	norm := 1 / (1 + g*(g+damping))
	early := (1 - progress) * (1 - progress)
	brightness := 0.03 + 0.25*early*early

	for i := range out {
		x := v.oscillate(step, brightness)
		if v.cutoff > 0 {
			high := (x - (damping+g)*v.band - v.low) * norm
			band := g*high + v.band
			low := g*band + v.low
			v.band, v.low = g*high+band, g*band+low
			switch v.wave {
			case hiss:
				x = high
			case wind:
				x = band
			default:
				x = low
			}
		}
		v.level += ramp
		x *= v.level
		out[i][0] += x * v.left
		out[i][1] += x * v.right
		out[i][2] += x * v.echo
	}
	return progress < 1
}

func (v *voice) oscillate(step, brightness float64) float64 {
	if v.phase += step; v.phase >= 1 {
		v.phase--
	}
	switch v.wave {
	case sine:
		return sin(v.phase)
	case bell:
		return sin(v.phase + brightness*sin(2*v.phase))
	case saw:
		return sawtooth(v.phase, step)
	case square:
		return sawtooth(v.phase, step) - sawtooth(v.phase+0.5-math.Floor(v.phase+0.5), step)
	default:
		v.noise = v.noise*1664525 + 1013904223
		return float64(int32(v.noise)) / (1 << 31)
	}
}

// sin is the sine of a number of turns, to a thousandth, from two parabolas.
func sin(turns float64) float64 {
	x := 2*(turns-math.Floor(turns)) - 1
	y := 4 * x * (math.Abs(x) - 1)
	return y * (0.775 + 0.225*math.Abs(y))
}

// sawtooth has its jump rounded off over two samples, which keeps it from aliasing.
func sawtooth(phase, step float64) float64 {
	x := 2*phase - 1
	if phase < step {
		t := 1 - phase/step
		return x + t*t
	}
	if phase > 1-step {
		t := 1 - (1-phase)/step
		return x - t*t
	}
	return x
}
