package ui

import (
	"strings"
	"time"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/sound"
	"github.com/rooftop/rooftop/game/ui/widget"
	"github.com/rooftop/rooftop/peer/sim"
)

// chatLife is how long a line stays over a fight.
const chatLife = 7 * time.Second

// chat is this player's side of the room's chat.
type chat struct {
	text string
	// open is true while a line is typed over the fight or the results.
	open  bool
	heard uint32 // the serial of the newest line
}

func (ch *chat) follow(c *client, scene *match.Scene) {
	if newest := scene.Chat[match.ChatLines-1]; newest.Serial != ch.heard {
		if ch.heard = newest.Serial; (scene.Frame - newest.Frame).Time() < time.Second {
			c.speaker.Play(sound.Chat)
		}
	}
}

// chatField reports whether Enter was pressed, which sends any text.
func (r *room) chatField(c *client, at paint.Rect) bool {
	field := widget.Field{Placeholder: c.t("Say something"), MaxChars: match.MaxChat, MaxBytes: match.MaxChat}
	if !c.Field(at, field, &r.chat.text) {
		return false
	}
	if text := strings.TrimSpace(r.chat.text); text != "" {
		r.send(c, match.Say(text))
	}
	r.chat.text = ""
	return true
}

func (r *room) buildChatCard(c *client) {
	c.Panel(chatCard)
	inside := chatCard.Inset(12)
	field := paint.R(inside.X, inside.Bottom()-34, inside.W, 34)
	if r.chat.heard == 0 {
		c.heading(c.t("CHAT"), paint.R(inside.X+4, inside.Y, inside.W, 26))
	}
	c.chatLog(paint.R(inside.X+4, inside.Y-4, inside.W-8, field.Y-inside.Y), &r.view.Sealed, false)
	r.chatField(c, field)
}

// buildChatOverlay shows recent lines in area, over the picture, and the field below it while one is typed.
func (r *room) buildChatOverlay(c *client, area paint.Rect) {
	c.chatLog(area, &r.view.Sealed, !r.chat.open)
	if !r.chat.open {
		return
	}
	c.Layer("chat", func() {
		field := paint.R(area.X-8, area.Bottom()+6, area.W+16, 36)
		pointer := c.input.Pointer
		elsewhere := c.Live() && pointer.Pressed && !field.Contains(pointer.At)
		if r.chatField(c, field) || c.Back() || elsewhere {
			r.chat.open = false
		}
	})
}

// chatLog fills area from the bottom up. With recent, it leaves out lines that have had their time.
func (c *client) chatLog(area paint.Rect, scene *match.Scene, recent bool) {
	style := paint.Style{Size: 15, Color: paint.Paper}
	speaker := within(style, area.W/3.5)
	speaker.Weight = paint.Bold
	y := area.Bottom() - style.LineHeight()/2
	for i := match.ChatLines - 1; i >= 0; i-- {
		line := scene.Chat[i]
		if line.Text == "" || recent && scene.Frame-line.Frame > sim.FramesIn(chatLife) {
			return
		}
		indent := speaker.Measure(speaker.Clip(line.Name, speaker.MaxWidth)) + 8
		wrapped := style.Wrap(line.Text, area.W-indent)
		// A line that is partly out of sight keeps its start, and with it its speaker.
		if room := int((y-area.Y)/style.LineHeight() + 0.5); room <= 0 {
			return
		} else if room < len(wrapped) {
			wrapped = append(wrapped[:room-1], style.Clip(wrapped[room-1]+"…", area.W-indent))
		}
		for row := len(wrapped) - 1; row >= 0; row-- {
			if c.onStage {
				plate := paint.R(area.X-8, y-style.LineHeight()/2, indent+style.Measure(wrapped[row])+16, style.LineHeight())
				c.Paint(func(cv *paint.Canvas) { cv.Round(plate, 4, paint.Ink.Fade(0.75)) })
			}
			if row == 0 {
				c.Text(line.Name, area.X, y, tinted(speaker, entrantColor(scene, line.Seat)))
			}
			c.Text(wrapped[row], area.X+indent, y, style)
			y -= style.LineHeight()
		}
	}
}
