//go:build !js

package ui

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/netip"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game"
	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/widget"
	"github.com/rooftop/rooftop/netsim"
	"github.com/rooftop/rooftop/peer/sim"
)

// The tests run the real client in processes of its own, as guests of Ebitengine's vmhost: this
// binary, started again with these variables.
const (
	endpointVariable = "ROOFTOP_TEST_ENDPOINT"
	folderVariable   = "ROOFTOP_TEST_FOLDER"
	// linkVariable impairs what the guest sends, as --netsim does.
	linkVariable = "ROOFTOP_TEST_LINK"
)

// noDisplay is why the tests have no graphics, if they have none.
var noDisplay error

func TestMain(m *testing.M) {
	if endpoint := os.Getenv(endpointVariable); endpoint != "" {
		if err := runGuest(endpoint, os.Getenv(folderVariable)); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	h := &vmHost{m: m}
	ebiten.SetWindowVisible(false)
	if noDisplay = ebiten.RunGame(h); !h.ran {
		h.code = m.Run()
	}
	os.Exit(h.code)
}

// vmHost runs all the tests within one frame, where a guest's pictures can be read.
type vmHost struct {
	m    *testing.M
	ran  bool
	code int
}

func (h *vmHost) Update() error {
	h.ran, h.code = true, h.m.Run()
	return ebiten.Termination
}

func (*vmHost) Draw(*ebiten.Image)         {}
func (*vmHost) Layout(w, h int) (int, int) { return w, h }

// report is what a guest tells the test after each Update.
type report struct {
	Items   []widget.Item
	Bounds  [2]float64 // the page's left and top edge in the window
	Invite  string
	Hosting bool
	Phase   match.Phase
	Frame   sim.Number
	// Figure is the player's own, and First that of seat 0.
	Figure, First game.Figure
}

// reporting is the client, unchanged but for its reports.
type reporting struct {
	*client
	out *json.Encoder
}

func (g reporting) Update() error {
	if err := g.client.Update(); err != nil {
		return err
	}
	r := report{Items: g.Items(), Bounds: [2]float64{g.bounds().X, g.bounds().Y}}
	for _, s := range g.screens {
		switch s := s.(type) {
		case *room:
			v := &s.view
			r.Invite, r.Hosting, r.Phase, r.Frame = v.Invite, v.Host == v.Me, v.Picture.Phase, v.Picture.Frame
			if r.First = v.Picture.Figures[0]; v.Me.Plays() {
				r.Figure = v.Picture.Figures[v.Me]
			}
		case *watch:
			r.Phase, r.Frame = s.scene.Phase, s.scene.Frame
		}
	}
	return g.out.Encode(r)
}

// onLoopback are options that keep a client, and its LAN discovery, off the network.
func onLoopback(folder *play.Folder) play.Options {
	return play.Options{Folder: folder, Bind: netip.MustParseAddr("127.0.0.1"), Listen: "127.0.0.1:0", InputDelay: play.AutoDelay}
}

func runGuest(endpoint, dir string) error {
	folder, err := play.OpenFolder(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	o := onLoopback(folder)
	if spec := os.Getenv(linkVariable); spec != "" {
		link, err := netsim.ParseSpec(spec)
		if err != nil {
			return err
		}
		o.Network.WrapSocket = func(conn net.PacketConn) net.PacketConn { return netsim.Wrap(conn, link, 1) }
	}
	c, err := newClient(context.Background(), Config{Options: o})
	if err != nil {
		return err
	}
	return c.run(reporting{c, json.NewEncoder(os.Stdout)}, endpoint)
}
