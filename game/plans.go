package game

// plan is an arena as it is written. Its tiles are 28 by 13 characters:
//
//	space  sky or a gap      .    floor          1-8  floor where fighters start
//	a b    the hazard's two groups of tiles      # C T H X P N S  props, in the order of PropKind
type plan struct {
	name   string
	hazard hazard
	tiles  string
}

// hazard is a cycle of calm, warning and rage, in frames.
type hazard struct {
	kind                  HazardKind
	calm, warning, raging int32
	// blow strikes whoever stands on the tiles, and wind pushes everybody who does not block.
	// With neither, the tiles open into gaps.
	blow *Blow
	wind Fixed
}

var plans = [...]plan{
	{
		name: "Laundry",
		hazard: hazard{kind: Steam, calm: 200, warning: 70, raging: 60,
			blow: &Blow{Attack: 9, Push: 8 * Px, Stun: 24, Hard: true, Status: Burning, Lasts: 120}},
		tiles: `
  ######....########....##  
  #......................#  
 ....1.......2.......3..... 
 ......CC..........aa...... 
.......CC..........aa..HH...
....bb......................
..8.bb..  ..........  ....4.
........  ..........  bb....
...HH..aa..........CC.bb....
 ......aa..........CC...... 
 .....7.......6.......5.... 
  #......................#  
  ##....########....######  `,
	},
	{
		name:   "Helipad",
		hazard: hazard{kind: Gust, calm: 330, warning: 90, raging: 150, wind: Px * 5 / 4},
		tiles: `
     ####..........####     
   ......................   
  ....1.......2......3....  
 #...XX..............  ...# 
 #...................  ...# 
 #.......X................# 
 ...8..................4... 
 #................X.......# 
 #...  ...................# 
 #...  ..............XX...# 
  ....7......6.......5....  
   ......................   
     ####..........####     `,
	},
	{
		name: "Neon Hotel",
		hazard: hazard{kind: Sparks, calm: 170, warning: 70, raging: 50,
			blow: &Blow{Attack: 10, Push: Px, Stun: 55, Hard: true, Dazes: true, Status: Slowed, Lasts: 150}},
		tiles: `
####....  NNNNNNNN  ....####
#.......  ........  .......#
#..1..........2.........3..#
#......aaa..........SS......
.......aaa..........SS......
..TT............bb..........
..TT.8....bb....bb....4.TT..
..........bb............TT..
......SS..........aaa.......
......SS..........aaa......#
#..7.........6..........5..#
#.......  ........  .......#
####....  ..####..  ....####`,
	},
	{
		name:   "Sky Garden",
		hazard: hazard{kind: Skylights, calm: 220, warning: 100, raging: 130},
		tiles: `
   PPPP.....PPPP.....PPPP   
 .......................... 
 ...1.........2........3... 
P.......aa........bb.......P
P.......aa........bb.......P
.....PP.....................
  .8.......  ..  ........4  
.....................PP.....
P.......bb........aa.......P
P.......bb........aa.......P
 ...7........6.........5... 
 .......................... 
   PPPP.....PPPP.....PPPP   `,
	},
}
