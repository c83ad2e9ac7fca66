package sound

import (
	"encoding/binary"
	"math"
)

const (
	// maxVoices bounds the work of a bus. Past it, a new tone takes the place of the one nearest its end.
	maxVoices = 64
	// ceiling is the level that the limiter lets nothing exceed.
	ceiling    = 0.89
	frameBytes = 8
	// maxRead keeps reads short, because whatever is mixed ahead delays the next effect.
	maxRead = 8 * blockSize
)

// bus is a set of voices under one volume.
type bus struct {
	voices [maxVoices]voice
	count  int
	played uint32
	// gain follows volume, so that a change does not click.
	volume, gain float64
}

// play starts tones at a gain, with their pitches and cutoffs multiplied, and panned from -1 to 1.
func (b *bus) play(tones []tone, gain, pitch, pan float64) {
	right, left := math.Sincos((pan + 1) * math.Pi / 4)
	for _, t := range tones {
		t.gain *= gain
		t.pitch, t.toPitch, t.cutoff, t.toCutoff = t.pitch*pitch, t.toPitch*pitch, t.cutoff*pitch, t.toCutoff*pitch
		b.played++
		*b.vacancy() = voice{tone: t, left: left, right: right, age: -int(t.delay * sampleRate), noise: b.played * 0x9e3779b1}
	}
}

func (b *bus) vacancy() *voice {
	if b.count < maxVoices {
		b.count++
		return &b.voices[b.count-1]
	}
	left := func(v *voice) float64 { return v.attack + v.hold + v.decay - float64(v.age)/sampleRate }
	best := &b.voices[0]
	for i := range b.voices {
		if v := &b.voices[i]; left(v) < left(best) {
			best = v
		}
	}
	return best
}

// render adds the bus's next block to out, at a share of its volume.
func (b *bus) render(out *block, share float64) {
	var sum block
	for i := 0; i < b.count; {
		if b.voices[i].render(&sum) {
			i++
			continue
		}
		b.count--
		b.voices[i] = b.voices[b.count]
	}
	b.gain += min(max(b.volume*share-b.gain, -0.02), 0.02)
	for i := range out {
		for k := range out[i] {
			out[i][k] += sum[i][k] * b.gain
		}
	}
}

// mixer makes the stream of stereo samples. It knows nothing of devices or clocks.
type mixer struct {
	effects, music bus
	// wanted takes the place of playing once fade has fallen to 0.
	wanted, playing Music
	fade            float64
	// step is the song's next sixteenth note, which is due in wait samples.
	step int
	wait float64
	echo echo
	// squeeze is how much the limiter has turned everything down, from 0 to 1.
	squeeze float64
}

func (m *mixer) setVolumes(effects, music float64) {
	// Squaring makes a slider feel even.
	loudness := func(v float64) float64 {
		if !(v > 0) {
			return 0
		}
		return min(v*v, 1)
	}
	m.effects.volume, m.music.volume = loudness(effects), loudness(music)
}

// read fills the start of buf with little-endian float32 pairs, and returns how many bytes that is.
func (m *mixer) read(buf []byte) int {
	n := 0
	for n+blockSize*frameBytes <= min(len(buf), maxRead*frameBytes) {
		for _, frame := range m.next() {
			binary.LittleEndian.PutUint32(buf[n:], math.Float32bits(float32(frame[0])))
			binary.LittleEndian.PutUint32(buf[n+4:], math.Float32bits(float32(frame[1])))
			n += frameBytes
		}
	}
	return n
}

func (m *mixer) next() (out block) {
	m.conduct()
	m.effects.render(&out, 1)
	m.music.render(&out, m.fade)
	for i := range out {
		left, right := m.echo.next(out[i][2])
		left, right = left+out[i][0], right+out[i][1]
		const release = 1 - 1/(0.15*sampleRate)
		if m.squeeze *= release; m.squeeze < 1e-6 {
			m.squeeze = 0
		}
		if peak := max(math.Abs(left), math.Abs(right)); peak*(1-m.squeeze) > ceiling {
			m.squeeze = 1 - ceiling/peak
		}
		out[i][0], out[i][1] = left*(1-m.squeeze), right*(1-m.squeeze)
	}
	return out
}

// conduct fades between pieces and starts the notes that are due.
func (m *mixer) conduct() {
	const fadeStep = blockSize / (0.5 * sampleRate)
	if m.wanted == m.playing {
		m.fade = min(m.fade+4*fadeStep, 1)
	} else if m.fade -= fadeStep; m.fade <= 0 {
		m.playing, m.fade, m.step, m.wait, m.music.count = m.wanted, 0, 0, 0, 0
	}
	if m.playing == NoMusic || m.music.volume == 0 {
		return
	}
	if m.wait -= blockSize; m.wait <= 0 {
		piece := &songs[m.playing]
		piece.play(&m.music, m.step)
		m.wait += piece.stepLength(m.step) * sampleRate
		m.step++
	}
}

// echo bounces a sound from left to right and back, duller each time.
type echo struct {
	lines [2][sampleRate * 34 / 100]float32
	at    int
	dull  float64
}

func (e *echo) next(in float64) (left, right float64) {
	left, right = float64(e.lines[0][e.at]), float64(e.lines[1][e.at])
	// The offset keeps a dying echo out of the subnormal numbers, which are slow.
	e.dull += (in + 0.5*right + 1e-12 - e.dull) * 0.3
	e.lines[0][e.at], e.lines[1][e.at] = float32(e.dull), float32(0.65*left)
	if e.at++; e.at == len(e.lines[0]) {
		e.at = 0
	}
	return left, right
}
