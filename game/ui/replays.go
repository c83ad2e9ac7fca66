package ui

import (
	"bytes"
	"path"
	"strings"
	"time"

	"github.com/rooftop/rooftop/game/match"
	"github.com/rooftop/rooftop/game/play"
	"github.com/rooftop/rooftop/game/replay"
	"github.com/rooftop/rooftop/game/ui/download"
	"github.com/rooftop/rooftop/game/ui/paint"
	"github.com/rooftop/rooftop/game/ui/widget"
	"github.com/rooftop/rooftop/peer/sim"
)

const replaysPerPage = 6

// replaysPage lists the replays in the data folder.
type replaysPage struct {
	files []play.ReplayFile
	// summaries are read in the background, and only for files that have been on the screen.
	// The map is nil until the folder has been listed.
	summaries map[string]*summary
	page      int
	question  *confirmation
}

// summary is what a row says of a replay. It is empty until the file has been read.
type summary struct {
	scene  *match.Scene // of the last round
	length time.Duration
	rounds int
	err    error
}

func (p *replaysPage) list(c *client) {
	var err error
	p.files, err = c.options.Folder.Replays()
	c.refused(err)
}

func openReplay(folder *play.Folder, name string) (*replay.Reader, error) {
	data, err := folder.Read(name)
	if err != nil {
		return nil, err
	}
	return replay.Open(bytes.NewReader(data), int64(len(data)))
}

func summarize(folder *play.Folder, name string) summary {
	r, err := openReplay(folder, name)
	if err != nil {
		return summary{err: err}
	}
	at := 0
	if rounds := r.Rounds(); len(rounds) > 0 {
		at = rounds[len(rounds)-1].Start
	}
	s := summary{scene: new(match.Scene), length: sim.Number(r.Len()).Time(), rounds: len(r.Rounds())}
	s.err = r.Scene(at, s.scene)
	return s
}

func (p *replaysPage) build(c *client) {
	// A seat that is still leaving has yet to finish its replay.
	if p.summaries == nil && len(c.leaving) == 0 {
		p.summaries = map[string]*summary{}
		p.list(c)
	}
	c.page(p, c.t("Replays"), 840, 500, func(rows *widget.Stack) {
		list := rows.Take(replaysPerPage*(56+rowGap) + 8)
		first, end := widget.Page(&p.page, len(p.files), replaysPerPage)
		cells := widget.Stack{Area: paint.R(list.X, list.Y, list.W, 56), Gap: rowGap}
		for _, file := range p.files[first:end] {
			p.row(c, cells.Next(), file)
		}
		if len(p.files) == 0 && p.summaries != nil {
			c.emptyList(list, c.t("No replays yet"), c.t("Every match that you play or watch is recorded here."))
		}
		_, pager := widget.Split(rows.Area, 220, 0)
		c.footer(p, rows, "", widget.Off)
		c.Pager(pager.Move(0, 3), &p.page, len(p.files), replaysPerPage)
	})
	c.confirm(&p.question)
}

func (p *replaysPage) row(c *client, r paint.Rect, file play.ReplayFile) {
	folder := c.options.Folder
	s := p.summaries[file.Name]
	if s == nil {
		s = new(summary)
		p.summaries[file.Name] = s
		when(c, background(func() summary { return summarize(folder, file.Name) }), func(read summary) { *s = read })
	}
	r, buttons := widget.Split(r, 216, 10)
	date := file.Time.Local().Format("2006-01-02 15:04")
	if c.Row(r, date) {
		if reader, err := openReplay(folder, file.Name); err != nil {
			c.warn(c.t("This replay cannot be read: %v", err))
		} else {
			c.push(newWatch(reader))
		}
	}
	y, line := r.Center().Y, date
	switch {
	case s.err != nil:
		c.Text(c.t("Unreadable"), r.X+18, y-9, tinted(nameText, paint.Red))
	case s.scene != nil:
		var names []string
		for _, seat := range ranking(s.scene) {
			names = append(names, s.scene.Entrants[seat].Name)
		}
		c.Text(strings.Join(names, ", "), r.X+18, y-9, within(nameText, r.W-110))
		c.Text(clock(s.length), r.Right()-18, y, aligned(bodyText, paint.Right))
		line += " · " + c.modeName(s.scene.Settings.Mode) + " · " + c.t("Rounds played: %d", s.rounds)
	}
	c.Text(line, r.X+18, y+12, smallText)

	cells := widget.Columns(paint.R(buttons.X, buttons.Y+7, buttons.W, 40), 2, 8)
	if c.Button(cells[0], c.t("Save"), widget.Plain) {
		p.save(c, file.Name)
	}
	if c.Button(cells[1], c.t("Delete"), widget.Plain) {
		p.question = &confirmation{c.t("Delete this replay?"), c.t("The replay of %s will be gone for good.", date), c.t("Delete"), func() {
			c.refused(folder.Remove(file.Name))
			p.list(c)
		}}
	}
}

func (*replaysPage) save(c *client, name string) {
	data, err := c.options.Folder.Read(name)
	if err == nil {
		name, err = download.Save(path.Base(name), data)
	}
	if c.refused(err); err == nil {
		c.post(notice{text: c.t("Saved as %s", name), color: paint.Green}, warningLife)
	}
}
