package peer_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"net/netip"

	"github.com/rooftop/rooftop/peer"
	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/server"
)

// tally is a whole game: it counts everybody's presses.
type tally struct{ presses byte }

func (t *tally) Step(f *peer.Frame) {
	for _, in := range f.Inputs {
		t.presses += in.Pressed & 1
	}
}

func (t *tally) Save(buf []byte) []byte { return append(buf, t.presses) }
func (t *tally) Hash() uint64           { return uint64(t.presses) }

func (t *tally) Load(data []byte) error {
	if len(data) != 1 {
		return fmt.Errorf("a tally is 1 byte, not %d", len(data))
	}
	t.presses = data[0]
	return nil
}

// player presses once for each value in presses, and reports each confirmed count that is new.
func player(name string, presses <-chan struct{}, counts chan<- byte) peer.Config {
	var count byte
	return peer.Config{
		Game: "tally", Version: "1", NewGame: func() peer.Game { return new(tally) },
		Name: name, Network: peer.Network{Bind: netip.MustParseAddr("127.0.0.1")},
		Client: peer.Funcs{
			OnInput: func(n *peer.Node) (in peer.Input) {
				if len(n.Members()) == 3 && len(presses) > 0 {
					<-presses
					in.Pressed = 1
				}
				return in
			},
			OnConfirmed: func(_ *peer.Frame, g peer.Game) {
				if now := g.(*tally).presses; now != count && counts != nil {
					count = now
					counts <- count
				}
			},
		},
	}
}

func must(room *peer.Room, err error) *peer.Room {
	if err != nil {
		panic(err)
	}
	return room
}

// Ada hosts, Ben presses and Cy counts. Ada's machine dies, and the game goes on.
func Example() {
	introducer := httptest.NewServer(server.New(server.Config{}))
	defer introducer.Close()
	ctx, presses, counts := context.Background(), make(chan struct{}, 1), make(chan byte, 8)

	cfg := player("Ada", nil, nil)
	cfg.Server = introducer.URL
	ada := must(peer.Host(ctx, cfg, signaling.Settings{}))
	ben := must(peer.Join(ctx, player("Ben", presses, nil), ada.Invite(), ""))
	defer ben.Close()
	cy := must(peer.Join(ctx, player("Cy", nil, counts), ada.Invite(), ""))
	defer cy.Close()

	presses <- struct{}{}
	fmt.Println("with Ada:", <-counts)
	ada.Close()
	presses <- struct{}{}
	fmt.Println("without her:", <-counts)
	// Output:
	// with Ada: 1
	// without her: 2
}
