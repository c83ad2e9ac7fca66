package settings

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/lang"
)

type memory map[string]string

func (m memory) Read(name string) ([]byte, error) {
	text, ok := m[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return []byte(text), nil
}

func (m memory) Write(name string, data []byte) error {
	m[name] = string(data)
	return nil
}

// noRoom is a folder that takes no new files.
type noRoom struct{ memory }

func (m noRoom) Write(name string, data []byte) error {
	if _, ok := m.memory[name]; !ok {
		return errors.New("disk full")
	}
	return m.memory.Write(name, data)
}

func TestWhatIsSavedLoads(t *testing.T) {
	for _, name := range []string{"Ada", "小明", "no", "null", "~", "007", "1e3", "a: b # c", "[x], y", `"'`} {
		s := Default()
		s.Name, s.Language, s.Volume, s.InputDelay, s.Address = name, lang.Chinese, 0, 3, AddressHidden
		s.Bindings.Bind(controls.Dash, controls.OtherKey, controls.Key(ebiten.KeyComma))
		s.Bindings.Bind(controls.Dash, controls.MainKey, controls.None)
		folder := memory{}
		if err := Save(folder, Default(), s); err != nil {
			t.Fatal(err)
		}
		if got, err := Load(folder); err != nil || got != s {
			t.Errorf("name %q: %v\n%s", name, err, folder[File])
		}
	}
}

func TestFilesAsPeopleTypeThem(t *testing.T) {
	const clean = "version: 1\nname: Zoë\nvolume: 50\ndata-saver: true\nlanguage: zh\nattack: Z, none, PadA\n"
	want, err := Decode([]byte(clean))
	if err != nil || want.Name != "Zoë" || want.Volume != 50 || !want.DataSaver || want.Language != lang.Chinese ||
		want.Bindings[controls.Attack] != [3]controls.Control{controls.Key(ebiten.KeyZ), controls.None, controls.PadA} {
		t.Fatalf("%+v, %v", want, err)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{
		"\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		utf16,
		"---\n# mine\n" + clean + "\nserver:\n---\n",
		"Name: ' Zoë '\nVOLUME: 50 %\nData Saver: Yes\nlanguage: zh_CN\nattack: [pad a, z]",
		`{"name": "Zoë", "volume": "50.0", "dataSaver": 1, "language": "ZH", "attack": ["Z", "PadA"]}`,
	} {
		if got, err := Decode([]byte(text)); err != nil || got != want {
			t.Errorf("%q: %v\n%+v", text, err, got)
		}
	}
}

func TestAFaultNamesItsLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"name: A\nvolume: 0.5":             `line 2: "volume": "0.5" is not a whole number from 0 to 100`,
		"volume: NaN":                      "not a whole number",
		"volum: 5":                         `line 1: "volum": there is no such setting`,
		"music: 1\nMusic: 2":               "set twice",
		"dash: Banana":                     "not a key or button",
		"dash: Escape":                     "fixed meaning",
		"dash: A, B, C":                    "more than two keys",
		`name: "a\e[2J"`:                   "control character",
		"name: {a: b}":                     "plain value",
		"volume = 5":                       "expected a setting",
		"name: A\n  volume: 5":             "line 2",
		strings.Repeat("#", maxFile+1):     "over the limit",
		"name: " + strings.Repeat("x", 17): "longer than 16",
	} {
		if _, err := Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestADamagedFileIsSetAsideAndItsGoodLinesKept(t *testing.T) {
	const text = "name: Ada\nvolume: loud\n"
	folder := memory{File: text, "settings.damaged-1.yaml": "older"}
	s, err := Load(folder)
	damaged, ok := errors.AsType[*DamagedError](err)
	if !ok || s.Name != "Ada" || s.Volume != Default().Volume {
		t.Fatalf("%+v, %v", s, err)
	}
	if folder[damaged.Kept] != text || folder["settings.damaged-1.yaml"] != "older" {
		t.Errorf("the folder holds %q", folder)
	}
	if again, err := Load(folder); err != nil || again != s {
		t.Errorf("the second time: %+v, %v", again, err)
	}
}

func TestAFileThatCannotBeKeptIsNeverReplaced(t *testing.T) {
	for _, text := range []string{"\x00\x00\x00", "version: 2\nname: Ada\nhat: tall\n"} {
		folder := noRoom{memory{File: text}}
		was, _ := Load(folder)
		is := was
		is.Volume = 5
		if err := Save(folder, was, is); err == nil || folder.memory[File] != text {
			t.Errorf("%q became %q, with error %v", text, folder.memory[File], err)
		}
	}
}

func TestTwoWindowsKeepEachOthersChanges(t *testing.T) {
	folder := memory{}
	first, second := Default(), Default()
	first.Volume, second.Name = 10, "Ben"
	if err := errors.Join(Save(folder, Default(), first), Save(folder, Default(), second)); err != nil {
		t.Fatal(err)
	}
	if s, err := Load(folder); err != nil || s.Volume != 10 || s.Name != "Ben" {
		t.Errorf("%+v, %v", s, err)
	}
}

func FuzzDecode(f *testing.F) {
	seed, _ := Encode(Default())
	f.Add(seed)
	f.Add([]byte("name: &a [*a]\nup: *a"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, _ := Decode(data)
		text, err := Encode(s)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Decode(text); err != nil {
			t.Errorf("what was salvaged does not load: %v\n%s", err, text)
		}
	})
}
