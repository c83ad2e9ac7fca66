package sound

import (
	"encoding/binary"
	"errors"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rooftop/rooftop/game"
)

func newMixer(effects, music float64) *mixer {
	m := new(mixer)
	m.setVolumes(effects, music)
	m.effects.gain = m.effects.volume
	return m
}

// levels describes a stretch of sound.
type levels struct{ peak, rms, mean, left, right float64 }

// listen reads seconds of sound as the device would.
func listen(m *mixer, seconds float64) (l levels) {
	buf, count := make([]byte, 4096), 0.0
	for count < 2*seconds*sampleRate {
		for i := range m.read(buf) / 4 {
			x := float64(math.Float32frombits(binary.LittleEndian.Uint32(buf[4*i:])))
			l.peak, l.mean, count = max(l.peak, math.Abs(x)), l.mean+x, count+1
			if i%2 == 0 {
				l.left += x * x
			} else {
				l.right += x * x
			}
		}
	}
	l.rms, l.mean = math.Sqrt((l.left+l.right)/count), l.mean/count
	return l
}

// everyCue is one of each thing that can happen in a fight, in the middle of the roof.
func everyCue() (cues []Cue) {
	add := func(kind game.EventKind, amount int16) {
		cues = append(cues, Cue{game.Event{Kind: kind, Amount: amount, Pos: game.Centre()}, true})
	}
	for kind := game.Swung; kind <= game.MatchEnded; kind++ {
		add(kind, 0)
	}
	for hazard := game.Gust; hazard <= game.Skylights; hazard++ {
		add(game.HazardBegan, int16(hazard))
	}
	add(game.Tumbled, 0)
	return cues
}

func TestEverySoundIsHeardAndEnds(t *testing.T) {
	check := func(what string, number int, m *mixer) {
		if l := listen(m, 0.7); !(l.peak > 0.04 && l.peak <= ceiling) {
			t.Errorf("%s %d peaks at %.3f", what, number, l.peak)
		}
		if listen(m, 2.5); m.effects.count > 0 {
			t.Errorf("%s %d goes on and on", what, number)
		}
	}
	for _, cue := range everyCue() {
		m := newMixer(1, 0)
		m.cue([]Cue{cue})
		check("event", int(cue.Kind), m)
	}
	for effect, tones := range menuSounds {
		m := newMixer(1, 0)
		m.effects.play(tones, 1, 1, 0)
		check("menu effect", effect, m)
	}
}

func TestEverythingAtOnceDoesNotClip(t *testing.T) {
	m := newMixer(1, 1)
	m.wanted = FightMusic
	for range 30 {
		m.cue(everyCue())
		if l := listen(m, 0.05); !(l.peak <= ceiling+1e-6) {
			t.Fatalf("the peak is %v", l.peak)
		}
	}
}

func TestVolumes(t *testing.T) {
	loudness := func(effects, music float64) float64 {
		m := newMixer(effects, music)
		m.wanted = MenuMusic
		m.effects.play(menuSounds[Accept], 1, 1, 0)
		return listen(m, 1).rms
	}
	if quiet := loudness(0, math.NaN()); !(quiet < 1e-9) {
		t.Errorf("at 0 the level is %v", quiet)
	}
	for _, ratio := range []float64{loudness(0.5, 0) / loudness(1, 0), loudness(0, 0.5) / loudness(0, 7)} {
		if math.Abs(ratio-0.25) > 0.02 {
			t.Errorf("half volume gives %.2f of the level", ratio)
		}
	}
}

func TestBlowsComeFromWhereTheyLand(t *testing.T) {
	m := newMixer(1, 0)
	m.cue([]Cue{{Event: game.Event{Kind: game.Hit, Pos: game.Vec{X: 100 * game.Px}}}})
	if l := listen(m, 0.3); l.left < 2*l.right {
		t.Errorf("left %v, right %v", l.left, l.right)
	}
}

func TestScoresFillWholeBars(t *testing.T) {
	for music, s := range songs {
		for i, section := range s.sections {
			for k, p := range section.parts {
				if n := len(p.steps); n%stepsPerBar != 0 || stepsPerBar*barsPerSection%n != 0 {
					t.Errorf("piece %d, section %d, part %d has %d steps", music, i, k, n)
				}
			}
		}
	}
}

func TestMusicLeavesRoomForEffectsAndFadesOut(t *testing.T) {
	for music := MenuMusic; music < numMusic; music++ {
		m, piece := newMixer(1, 1), &songs[music]
		m.wanted, m.playing = music, music
		for i := range piece.sections {
			m.step = i * stepsPerBar * barsPerSection
			if l := listen(m, 2); l.peak > 0.7 || l.rms < 0.02 || math.Abs(l.mean) > 0.005 || m.music.count >= maxVoices {
				t.Errorf("piece %d, section %d: %+v with %d voices", music, i, l, m.music.count)
			}
		}
		for step := range len(piece.sections) * stepsPerBar * barsPerSection {
			piece.play(new(bus), step)
		}
		m.wanted = NoMusic
		if listen(m, 4); listen(m, 0.2).peak > 1e-3 {
			t.Errorf("piece %d does not stop", music)
		}
	}
}

// The device is opened once in a process, so this test runs itself in another that can find none.
func TestWithoutADeviceTheSpeakerSaysSoAndCarriesOn(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs Linux, where the sound device can be hidden")
	}
	if os.Getenv("ALSA_CONFIG_PATH") != os.DevNull {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
		child.Env = append(os.Environ(), "ALSA_CONFIG_PATH="+os.DevNull, "PULSE_SERVER=unix:"+t.TempDir()+"/none")
		if out, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	s := Open()
	defer s.Close()
	for s.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	s.SetMusic(FightMusic)
	for range 100 {
		s.Play(Accept)
		s.Cue(everyCue()...)
	}
	if err := s.Err(); errors.Unwrap(err) == nil || !strings.Contains(err.Error(), "no sound device") {
		t.Errorf("the error is %q", err)
	}
}

// BenchmarkSecond mixes a second of the fight's fullest music with ten blows.
func BenchmarkSecond(b *testing.B) {
	m := newMixer(1, 1)
	m.wanted, m.playing = FightMusic, FightMusic
	for b.Loop() {
		m.step = 2 * stepsPerBar * barsPerSection
		for i := range sampleRate / blockSize {
			if i%150 == 0 {
				m.cue([]Cue{{Event: game.Event{Kind: game.HitHard}}})
			}
			m.next()
		}
	}
}
