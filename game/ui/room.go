package ui

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/settings"
	"github.com/rooftop/rooftop/game/ui/widget"
	"github.com/rooftop/rooftop/peer/sim"
)

// room is a visit to a room, from connecting to leaving. The room's phase decides what it shows.
type room struct {
	options play.Options
	seat    *play.Seat // nil until the first tick
	view    play.View
	// since is when the seat was opened, and entered says that it has been in the room.
	since   time.Duration
	entered bool
	// secret is the password or access key being typed after a refusal.
	secret string

	lobby     lobby
	fight     fight
	chat      chat
	graph     netGraph
	news      news
	question  *confirmation
	phase     match.Phase
	refusedAt sim.Number
	stayed    bool // the way back to the old room has been declined
	waited    bool // the offer of bots has been declined
}

func (r *room) tick(c *client) {
	if r.seat == nil {
		*r = room{options: r.options, seat: play.Open(r.options), since: c.now, news: news{together: c.now}}
	}
	r.control(c)
	r.view = r.seat.View()
	r.followNews(c)
	if r.view.Stage != play.Playing {
		return
	}
	if !r.entered {
		r.enter(c)
	}
	if me := r.member(); me.RefusedAt > r.refusedAt {
		r.refusedAt = me.RefusedAt
		c.Cue(widget.Refused)
		c.warn(c.t(me.Refusal.String()))
	}
	if phase := r.view.Picture.Phase; phase != r.phase {
		r.changePhase(c, phase)
	}
	if delay := c.settings.InputDelay; delay != r.options.InputDelay {
		r.options.InputDelay = delay
		r.seat.SetInputDelay(delay)
	}
	r.chat.follow(c, &r.view.Sealed)
	r.graph.sample(c.now, r.view.Net)
	if r.phase != match.Lobby {
		r.showFight(c)
	}
}

func (r *room) enter(c *client) {
	r.entered, r.refusedAt = true, r.member().RefusedAt
	c.Forget("lobby")
	if !r.view.Offline {
		c.lastRoom = nil
	}
	if server := play.ServerOf(r.options.Invite); server != "" && len(server) <= settings.MaxServer {
		c.settings.LastServer = server
	}
}

func (r *room) changePhase(c *client, phase match.Phase) {
	if r.phase == match.Lobby && !ebiten.IsFocused() {
		ebiten.RequestAttention()
	}
	r.phase = phase
	c.Forget("lobby")
	c.Forget("results")
	if phase == match.Lobby {
		r.fight, r.chat.open = fight{}, false
	}
}

func (r *room) stop(c *client) {
	if r.seat != nil {
		c.part(r.seat)
	}
}

// again opens a new seat with the options as they are now.
func (r *room) again(c *client) {
	r.stop(c)
	r.seat = nil
}

// leave goes back to the main menu.
func (r *room) leave(c *client) { c.pop(c.screens[1]) }

// askToLeave leaves at once if nobody would miss this player.
func (r *room) askToLeave(c *client) {
	if len(r.view.Members) <= 1 {
		r.leave(c)
		return
	}
	r.question = &confirmation{c.t("Leave the room?"), c.t("The others play on without you."), c.t("Leave"), func() { r.leave(c) }}
}

func (r *room) build(c *client) {
	v := &r.view
	switch {
	case v.Stage != play.Playing:
		r.buildEntry(c)
		return
	case r.phase == match.Lobby:
		r.buildLobby(c)
	case over(&v.Sealed):
		r.fight.menu = false
		r.buildResults(c)
	default:
		r.buildFight(c)
	}
	r.showLink(c)
	switch {
	case r.offersWayBack():
		c.ask(dialog{
			title: c.t("The others are back in reach"), color: paint.Cyan, sudden: true,
			text: c.t("You were apart for over a minute, so this became a room of its own. The old room is still there."),
			answers: []answer{
				{c.t("Stay here"), widget.Plain, func() { r.stayed = true }},
				{c.t("Go back"), widget.Primary, r.seat.GoBack},
			},
		})
	case v.OfferBots && !r.waited:
		c.ask(dialog{
			title: c.t("Not many are around"), color: paint.Cyan, sudden: true,
			text: c.t("Start now, with bots in the empty seats? Players who arrive later take their places."),
			answers: []answer{
				{c.t("Keep waiting"), widget.Plain, func() { r.waited = true }},
				{c.t("Play with bots"), widget.Primary, r.seat.FillWithBots},
			},
		})
	}
	c.confirm(&r.question)
}

func (r *room) offersWayBack() bool { return r.view.WayBack && !r.stayed }

// member is this player, as the match knows them.
func (r *room) member() match.Member {
	if r.view.Me >= sim.MaxSeats {
		return match.Member{}
	}
	return r.view.Sealed.Members[r.view.Me]
}

// fights reports whether this player has a fighter in the round.
func (r *room) fights() bool {
	return r.view.Me.Plays() && r.view.Sealed.Entrants[r.view.Me].Driver == match.Person
}

func (r *room) owns() bool { return r.view.Me == r.view.Owner }

// link is the connection to whoever has a seat.
func (r *room) link(seat sim.Seat) (play.Member, bool) {
	for _, m := range r.view.Members {
		if m.Seat == seat {
			return m, true
		}
	}
	return play.Member{}, false
}

func (r *room) send(c *client, command []byte) { c.refused(r.seat.Send(command)) }

func (c *client) refused(err error) {
	if err != nil {
		c.Cue(widget.Refused)
		c.warn(c.t("That did not work: %v", err))
	}
}
