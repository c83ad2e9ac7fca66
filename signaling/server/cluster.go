package server

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

// Bus carries messages between instances, and stores nothing. It may lose messages while it is down, but
// all subscribers get the rest in one order.
type Bus interface {
	// Publish sends posts in order.
	Publish(ctx context.Context, posts []Post) error
	// Subscribe calls ready once it has subscribed, and then receive for each message on those topics,
	// until ctx ends or the bus fails. An instance that works hears from itself every second.
	Subscribe(ctx context.Context, topics []string, ready func(), receive func([]byte)) error
}

// Post is a message for the subscribers of a topic.
type Post struct {
	Topic string
	Data  []byte
}

const (
	// everyone is the topic of all instances. Each also has its own name as a topic.
	everyone = "all"

	maxPosts  = 16384
	maxBatch  = 256
	beatEvery = time.Second
	// maxMissedBeats are counted in an instance's own beats, so an outage of the bus makes nobody seem dead.
	maxMissedBeats = 4
	// settleTime is how long the others get to send their rosters to an instance that has just subscribed.
	settleTime     = 300 * time.Millisecond
	resubscribeGap = 200 * time.Millisecond
	syncPatience   = 500 * time.Millisecond
	flushPatience  = time.Second
)

var errBusDown = errors.New("the other instances cannot be reached")

// cluster keeps a copy of every instance's rooms in this one's hub. Each instance is the authority on
// its own connections and on nothing else, so there is no leader, and nothing to lose with the bus.
type cluster struct {
	bus   Bus
	name  string
	hub   *hub
	log   *slog.Logger
	posts chan Post

	stop       context.CancelFunc
	running    sync.WaitGroup
	up         atomic.Bool
	subscribed atomic.Pointer[time.Time]
	lost       atomic.Uint64
	marks      atomic.Uint64
	waiting    sync.Map // from a mark to the channel that is closed when it comes back

	// changes counts what this instance has announced. It is under the hub's lock.
	changes uint64
	// siblings belongs to the goroutine that receives.
	siblings map[string]*sibling
}

func startCluster(bus Bus, name string, h *hub, log *slog.Logger) {
	c := &cluster{bus: bus, name: name, hub: h, log: log, posts: make(chan Post, maxPosts), siblings: map[string]*sibling{}}
	h.cluster = c
	c.subscribed.Store(new(time.Now()))
	var ctx context.Context
	ctx, c.stop = context.WithCancel(context.Background())
	c.running.Go(func() { c.publishLoop(ctx) })
	c.running.Go(func() { c.subscribeLoop(ctx) })
}

// post never waits. A lost announcement shows as a gap in the count of changes, and is repaired.
func (c *cluster) post(topic string, data []byte) {
	select {
	case c.posts <- Post{topic, data}:
	default:
		c.lost.Add(1)
	}
}

func (c *cluster) publishLoop(ctx context.Context) {
	beats := time.Tick(beatEvery)
	for {
		select {
		case <-ctx.Done():
			return
		case <-beats:
			c.beat()
		case first := <-c.posts:
			batch := []Post{first}
			for len(batch) < maxBatch && len(c.posts) > 0 {
				batch = append(batch, <-c.posts)
			}
			if c.bus.Publish(ctx, batch) != nil {
				c.lost.Add(uint64(len(batch)))
			}
		}
	}
}

func (c *cluster) subscribeLoop(ctx context.Context) {
	ready := func() {
		c.subscribed.Store(new(time.Now()))
		c.up.Store(true)
		c.log.Info("sharing rooms with other instances")
		c.tell(everyone, news{WantRoster: true})
	}
	for first := true; ; first = false {
		err := c.bus.Subscribe(ctx, []string{everyone, c.name}, ready, c.receive)
		if (c.up.Swap(false) || first) && ctx.Err() == nil {
			c.log.Warn("cannot reach other instances; rooms go on here meanwhile", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(resubscribeGap):
		}
	}
}

// catchUp returns when this instance has applied all that any instance published before the call, and has
// published all of its own. So a room can be joined everywhere as soon as its code is known anywhere.
func (c *cluster) catchUp(patience time.Duration) {
	if c == nil {
		return
	}
	time.Sleep(settleTime - time.Since(*c.subscribed.Load()))
	if !c.up.Load() {
		return
	}
	mark, back := c.marks.Add(1), make(chan struct{})
	c.waiting.Store(mark, back)
	defer c.waiting.Delete(mark)
	c.tell(c.name, news{Mark: mark})
	select {
	case <-back:
	case <-time.After(patience):
	}
}

func (c *cluster) ready() error {
	if c != nil && !c.up.Load() {
		return errBusDown
	}
	return nil
}

// close gives the last announcements time to leave, unless ctx has ended.
func (c *cluster) close(ctx context.Context) {
	if c == nil {
		return
	}
	if ctx.Err() == nil {
		c.catchUp(flushPatience)
	}
	c.stop()
	c.running.Wait()
}
