// Package settings keeps a player's choices in a file that they may also edit by hand.
package settings

import (
	"github.com/rooftop/rooftop/game/ui/controls"
	"github.com/rooftop/rooftop/game/ui/lang"
	"github.com/rooftop/rooftop/peer/node"
)

// Limits of the values.
const (
	// MaxName is the length of the longest name, in characters.
	MaxName = 16
	// MaxServer is the length of the longest server address, in characters.
	MaxServer = 200
	// MaxRegion is the length of the longest region, in characters.
	MaxRegion = 24
	// MaxInputDelay is the longest input delay, in frames.
	MaxInputDelay = node.MaxDelay
	// AutoDelay is the input delay that is chosen from the link.
	AutoDelay = node.AutoDelay
)

// Address says who may learn this player's IP address.
type Address string

// The choices of Address.
const (
	// AddressAuto hides it in public rooms, and shows it in private ones.
	AddressAuto   Address = "auto"
	AddressHidden Address = "hidden"
	AddressShown  Address = "shown"
)

// Settings are a player's choices. Volumes and Shake are percentages.
type Settings struct {
	Name     string
	Language lang.Language

	Fullscreen bool
	Shake      int
	Flashes    bool
	Volume     int
	Music      int
	Effects    int

	Server string
	// LastServer is that of the last invite, where a code alone is looked up.
	LastServer string
	Region     string
	Address    Address
	DataSaver  bool
	InputDelay int

	// ControlsSeen says that the controls card of the first fight has been shown.
	ControlsSeen bool
	Bindings     controls.Bindings
}

// Default is what a new player starts with.
func Default() Settings {
	return Settings{
		Language: lang.System,
		Shake:    100, Flashes: true,
		Volume: 80, Music: 60, Effects: 100,
		Address: AddressAuto, InputDelay: AutoDelay,
		Bindings: controls.DefaultBindings(),
	}
}
