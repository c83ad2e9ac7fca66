package game

// Tame makes a view that came from a file safe to draw. Values that this version does not know,
// or that no rules would give, become plain ones.
func (v *View) Tame() {
	v.Arena.Hazard = Known(v.Arena.Hazard, Skylights+1)
	for row := range v.Arena.Tiles {
		for col, tile := range &v.Arena.Tiles[row] {
			if tile > Danger {
				v.Arena.Tiles[row][col] = Roof
			}
		}
	}
	for i := range v.Arena.Props {
		p := &v.Arena.Props[i]
		if p.Kind = min(p.Kind, Stairs); p.W == 0 || p.H == 0 || int(p.Col)+int(p.W) > Cols || int(p.Row)+int(p.H) > Rows {
			*p = Prop{}
		}
	}
	for i := range v.Figures {
		v.Figures[i].tame()
	}
	for i := range v.Shots {
		s := &v.Shots[i]
		s.Kind, s.Owner, s.Pos, s.Blast = Known(s.Kind, numShotKinds), Known(s.Owner, MaxBodies), s.Pos.inArena(), clamp(s.Blast, Height)
	}
	for i := range v.Items {
		item := &v.Items[i]
		item.Kind, item.Pos = Known(item.Kind, numItemKinds), item.Pos.inArena()
	}
	v.Hazard.Phase, v.Hazard.Length = Known(v.Hazard.Phase, Raging+1), max(v.Hazard.Length, 1)
	v.Hazard.Age, v.Clock = clamp(v.Hazard.Age, v.Hazard.Length), max(v.Clock, 0)
}

func (f *Figure) tame() {
	if f.Pose == Gone {
		*f = Figure{}
		return
	}
	if f.Pose >= numPoses {
		f.Pose = Stand
	}
	f.Class, f.Side, f.Holds = Known(f.Class, NumClasses), min(f.Side, Enemies), Known(f.Holds, numItemKinds)
	f.Pos, f.Radius, f.Reach = f.Pos.inArena(), clamp(f.Radius, TileSize), clamp(f.Reach, Height)
	f.MaxHealth = max(f.MaxHealth, 1)
	f.Health = clamp(f.Health, f.MaxHealth)
	f.Guard, f.Charge, f.Cooldown = min(f.Guard, 100), min(f.Charge, 100), min(f.Cooldown, 100)
}

// Tame does for an event what [View.Tame] does for a view.
func (e *Event) Tame() {
	e.Kind, e.Pos, e.Amount = Known(e.Kind, numEventKinds), e.Pos.inArena(), clamp(e.Amount, 999)
	for _, body := range [...]*uint8{&e.Actor, &e.Target} {
		if *body >= MaxBodies {
			*body = Nobody
		}
	}
}

// Known is v if it is one of the n values of its enumeration, and otherwise the first of them.
func Known[T ~uint8](v, n T) T {
	if v >= n {
		return 0
	}
	return v
}

func clamp[T ~int16 | ~int32](v, most T) T { return min(max(v, 0), most) }

// inArena is the point of the arena that is nearest to v.
func (v Vec) inArena() Vec { return Vec{clamp(v.X, Width-1), clamp(v.Y, Height-1)} }
