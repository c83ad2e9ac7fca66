package settings

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/lang"
)

// field joins a line of the file to a value in a Settings.
type field struct {
	key  string
	help string
	// get gives the value as YAML is to write it.
	get func() any
	// set takes the value as it was typed. After an error the setting is as it was.
	set func(text string) error
}

// fields lists the lines of the file, in order.
func (s *Settings) fields() []field {
	all := []field{
		text("name", &s.Name, MaxName),
		{"language", "system, en or zh", func() any { return s.Language }, s.setLanguage},
		toggle("fullscreen", &s.Fullscreen),
		percent("shake", &s.Shake),
		toggle("flashes", &s.Flashes),
		percent("volume", &s.Volume),
		percent("music", &s.Music),
		percent("effects", &s.Effects),
		text("server", &s.Server, MaxServer),
		text("last-server", &s.LastServer, MaxServer),
		text("region", &s.Region, MaxRegion),
		{"address", "auto, hidden or shown", func() any { return s.Address }, s.setAddress},
		toggle("data-saver", &s.DataSaver),
		{"input-delay", fmt.Sprintf("auto, or 0 to %d frames", MaxInputDelay), s.inputDelay, s.setInputDelay},
		toggle("controls-seen", &s.ControlsSeen),
	}
	for a := range controls.NumActions {
		all = append(all, binding(a, &s.Bindings))
	}
	return all
}

func text(key string, v *string, limit int) field {
	return field{key, "", func() any { return *v }, func(text string) error {
		switch {
		case utf8.RuneCountInString(text) > limit:
			return fmt.Errorf("it is longer than %d characters", limit)
		case strings.ContainsFunc(text, unicode.IsControl):
			return fmt.Errorf("%q holds a control character", text)
		}
		*v = text
		return nil
	}}
}

func toggle(key string, v *bool) field {
	return field{key, "", func() any { return *v }, func(text string) error {
		switch strings.ToLower(text) {
		case "true", "yes", "y", "on", "1":
			*v = true
		case "false", "no", "n", "off", "0":
			*v = false
		default:
			return fmt.Errorf("%q is neither true nor false", text)
		}
		return nil
	}}
}

func percent(key string, v *int) field {
	return field{key, "0 to 100", func() any { return *v }, func(text string) error {
		return whole(v, strings.TrimSuffix(text, "%"), 100)
	}}
}

// whole refuses a fraction, since a volume of 0.5 may mean a half or next to nothing.
func whole(v *int, text string, limit int) error {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || n < 0 || n > float64(limit) || n != float64(int(n)) {
		return fmt.Errorf("%q is not a whole number from 0 to %d", text, limit)
	}
	*v = int(n)
	return nil
}

func (s *Settings) setLanguage(text string) error {
	l, ok := lang.Parse(text)
	if !ok && l != lang.System {
		return fmt.Errorf("%q is not system, en or zh", text)
	}
	s.Language = l
	return nil
}

func (s *Settings) setAddress(text string) error {
	a := Address(strings.ToLower(text))
	if a != AddressAuto && a != AddressHidden && a != AddressShown {
		return fmt.Errorf("%q is not auto, hidden or shown", text)
	}
	s.Address = a
	return nil
}

func (s *Settings) inputDelay() any {
	if s.InputDelay == AutoDelay {
		return "auto"
	}
	return s.InputDelay
}

func (s *Settings) setInputDelay(text string) error {
	if strings.EqualFold(text, "auto") {
		s.InputDelay = AutoDelay
		return nil
	}
	return whole(&s.InputDelay, strings.TrimSuffix(strings.TrimSuffix(text, "s"), "frame"), MaxInputDelay)
}

// binding is a list such as "J, MouseLeft, PadX", with the gamepad button anywhere in it.
func binding(a controls.Action, b *controls.Bindings) field {
	get := func() any {
		return fmt.Sprintf("%v, %v, %v", b[a][controls.MainKey], b[a][controls.OtherKey], b[a][controls.PadButton])
	}
	return field{a.String(), "", get, func(text string) error {
		var keys, pads []controls.Control
		for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
			switch c, err := controls.Parse(name); {
			case err != nil:
				return err
			case c.Reserved():
				return fmt.Errorf("%v has a fixed meaning", c)
			case c.OnPad():
				pads = append(pads, c)
			case c != controls.None || len(keys) < 2:
				keys = append(keys, c)
			}
		}
		if len(keys) > 2 || len(pads) > 1 {
			return fmt.Errorf("%q is more than two keys and one gamepad button", text)
		}
		b[a] = [controls.NumSlots]controls.Control{}
		copy(b[a][:controls.PadButton], keys)
		copy(b[a][controls.PadButton:], pads)
		return nil
	}}
}
