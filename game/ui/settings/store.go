package settings

import (
	"errors"
	"fmt"
	"io/fs"
)

// File is the name of the settings file in the data folder.
const File = "settings.yaml"

// Folder is where the file is kept.
type Folder interface {
	// Read gives [fs.ErrNotExist] for a missing file.
	Read(name string) ([]byte, error)
	// Write replaces a file all at once, or not at all.
	Write(name string, data []byte) error
}

// DamagedError says that the file had a fault, and has been set aside under another name.
type DamagedError struct {
	Cause error
	Kept  string
}

func (e *DamagedError) Error() string {
	return fmt.Sprintf("%s: %v; the file is kept as %s", File, e.Cause, e.Kept)
}

// Load reads the settings. They are fit to use even with an error: defaults stand in for what could not be read.
func Load(folder Folder) (Settings, error) {
	data, err := folder.Read(File)
	if errors.Is(err, fs.ErrNotExist) {
		return Default(), nil
	} else if err != nil {
		return Default(), err
	}
	s, cause := Decode(data)
	if cause == nil || errors.Is(cause, ErrNewer) {
		return s, cause
	}
	kept, err := setAside(folder, data)
	if err == nil {
		err = write(folder, s)
	}
	if err != nil {
		return s, fmt.Errorf("%s: %w; and it cannot be set aside: %w", File, cause, err)
	}
	return s, &DamagedError{cause, kept}
}

// Save writes what differs between was and is into the file as it stands now, so that edits made
// meanwhile, by hand or by a second window, are kept. It never replaces a file that it could neither
// read nor set aside. With a [DamagedError] the settings have been saved.
func Save(folder Folder, was, is Settings) error {
	merged, notice := Load(folder)
	if _, setAside := errors.AsType[*DamagedError](notice); notice != nil && !setAside {
		return notice
	}
	before, after := was.fields(), is.fields()
	for i, f := range merged.fields() {
		if value := after[i].get(); value != before[i].get() {
			if err := f.set(fmt.Sprint(value)); err != nil {
				return fmt.Errorf("%s: %w", f.key, err)
			}
		}
	}
	if err := write(folder, merged); err != nil {
		return err
	}
	return notice
}

func write(folder Folder, s Settings) error {
	data, err := Encode(s)
	if err != nil {
		return err
	}
	return folder.Write(File, data)
}

func setAside(folder Folder, data []byte) (string, error) {
	for n := 1; ; n++ {
		name := fmt.Sprintf("settings.damaged-%d.yaml", n)
		if _, err := folder.Read(name); errors.Is(err, fs.ErrNotExist) {
			return name, folder.Write(name, data)
		} else if err != nil {
			return "", err
		}
	}
}
