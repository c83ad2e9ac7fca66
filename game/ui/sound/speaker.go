// Package sound synthesises Rooftop's effects and music as they play, so nothing is loaded or
// rendered at start-up.
package sound

import (
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
)

// Speaker plays effects and music on the default sound device, or nothing if there is none.
// Its methods never wait for the device, and may be called from any goroutine.
type Speaker struct {
	mu     sync.Mutex
	mixer  mixer
	device *oto.Context
	player *oto.Player
	err    error
	closed bool
}

// deviceFrames is the length of the device's buffer. A browser mixes on the thread that draws, and needs more.
func deviceFrames() int {
	if runtime.GOOS == "js" {
		return 2048
	}
	return 1024
}

// openDevice is shared because a process can open the device only once. It goes through oto rather
// than Ebitengine's audio package, which ends the game when there is no device.
var openDevice = sync.OnceValues(func() (*oto.Context, error) {
	hushDrivers()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, ApplicationName: "Rooftop",
		BufferSize: time.Duration(deviceFrames())*time.Second/sampleRate + 1,
	})
	if err != nil {
		return nil, err
	}
	<-ready
	return device, device.Err()
})

// Open starts looking for the sound device, and returns at once.
func Open() *Speaker {
	s := &Speaker{}
	s.SetVolumes(1, 1)
	go s.connect()
	return s
}

func (s *Speaker) connect() {
	device, err := openDevice()
	s.mu.Lock()
	if s.err = err; err != nil || s.closed {
		s.mu.Unlock()
		return
	}
	player := device.NewPlayer(stream{s})
	player.SetBufferSize(2 * deviceFrames() * frameBytes)
	s.device, s.player = device, player
	// What was asked for while there was no device is stale by now.
	s.mixer.effects.count = 0
	player.Play()
	s.mu.Unlock()
}

// stream is what the device reads.
type stream struct{ *Speaker }

func (s stream) Read(buf []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mixer.read(buf), nil
}

// Err says why nothing can be heard. It is nil while the device works or is still being opened.
func (s *Speaker) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err == nil && s.device != nil {
		s.err = s.device.Err()
	}
	if s.err != nil {
		return fmt.Errorf("no sound device: %w", s.err)
	}
	return nil
}

// Play starts a sound of the menus.
func (s *Speaker) Play(e Effect) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mixer.effects.play(menuSounds[e], 1, 1, 0)
}

// Cue starts the sounds of what happened in a fight.
func (s *Speaker) Cue(cues ...Cue) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mixer.cue(cues)
}

// SetMusic fades to a piece, unless it is already playing.
func (s *Speaker) SetMusic(m Music) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mixer.wanted = m
}

// SetVolumes sets how loud effects and music are, each from 0 to 1.
func (s *Speaker) SetVolumes(effects, music float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mixer.setVolumes(effects, music)
}

// Close silences the speaker for good.
func (s *Speaker) Close() {
	s.mu.Lock()
	player := s.player
	s.closed, s.player = true, nil
	s.mu.Unlock()
	if player != nil {
		player.PauseAndStopReading()
	}
}
