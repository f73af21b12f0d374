//! Every movement constant. The defaults are preset `v40`.

use crate::plumbing::constants::{choices, constants};

choices! {
    /// How walking treats a slope.
    pub enum Slopes {
        /// Speed is measured along x, so every slope is crossed at the same pace.
        AlongX,
        /// Speed is measured along the floor: slow uphill, fast downhill, slipping when steep.
        AlongSurface,
    }
}

choices! {
    /// How a held direction sets a jump's sideways speed.
    pub enum Takeoff {
        /// Always `jump_speed_x`.
        Fixed,
        /// Adds to the walking speed, up to its cap.
        Boost,
    }
}

choices! {
    /// What landing does to sideways speed.
    pub enum Landing {
        /// It stays.
        Keep,
        /// It halves, or stops if the opposite key is held.
        Halve,
    }
}

constants! {
    /// How a body moves, in pixels and seconds.
    pub struct MovementTuning in "movement" {
        "Jump" {
            /// Upward speed at take-off. Height grows with its square.
            jump_speed: f64 = 555.0, "px/s", 0.0..=10_000.0;
            /// Sideways speed of a jump with a direction held: how far it carries.
            jump_speed_x: f64 = 162.5, "px/s", 0.0..=5000.0;
            /// Pull while airborne. More is snappy and low; less is floaty and high.
            gravity: f64 = 2000.0, "px/s²", 1.0..=50_000.0;
            /// The fastest that gravity makes a fall.
            fall_speed: f64 = 670.0, "px/s", 1.0..=20_000.0;
            /// The character's Jump stat, which scales `jump_speed`.
            jump_stat: f64 = 100.0, "%", 0.0..=500.0;
            /// Fixed jumps all carry equally far; Boost rewards a run-up.
            takeoff: Takeoff = Takeoff::Fixed;
            /// How much of the walking speed a Boost take-off adds.
            boost_factor: f64 = 0.8, "×", 0.0..=5.0;
            /// How far a Boost take-off lifts the body before it flies.
            boost_lift: f64 = 1.0, "px", 0.0..=20.0;
            /// How much a slope changes a Boost take-off. At 1, its speed gains the slope's sine squared downhill, and loses it uphill.
            takeoff_slope_factor: f64 = 0.0, "×", 0.0..=1.0;
            /// Keep runs straight on after landing; Halve makes landings sticky.
            landing: Landing = Landing::Keep;
            /// The share of speed that survives a Halve landing.
            landing_factor: f64 = 0.5, "×", 0.0..=1.0;
            /// Whether a body slides on through the rest of the tick in which it lands.
            landing_coasts: bool = false;
        }
        "Walk" {
            /// Top speed on level ground.
            walk_speed: f64 = 125.0, "px/s", 0.0..=5000.0;
            /// How quickly walking starts. Less feels heavy.
            walk_accel: f64 = 140_000.0, "px/s²", 0.0..=1_000_000.0;
            /// How quickly walking stops. Less feels slippery.
            walk_brake: f64 = 140_000.0, "px/s²", 0.0..=1_000_000.0;
            /// Whether speed stops changing for the rest of a tick that crosses to another foothold.
            seams_coast: bool = false;
            /// The character's Speed stat, which scales walking, jump distance, climbing and swimming.
            speed_stat: f64 = 100.0, "%", 0.0..=500.0;
            /// AlongX ignores slopes; AlongSurface is slow uphill and fast downhill.
            slopes: Slopes = Slopes::AlongX;
            /// With AlongSurface, floors steeper than this (as a sine) cannot be stood on.
            slip_slope: f64 = 0.9, "sine", 0.0..=1.0;
            /// How hard a steep floor pulls downhill.
            slip_accel: f64 = 600.0, "px/s²", 0.0..=20_000.0;
            /// Top speed of a slip.
            slip_speed: f64 = 120.0, "px/s", 0.0..=5000.0;
            /// The share of a slip that remains while the uphill key is held.
            slip_resist_factor: f64 = 0.5, "×", 0.0..=1.0;
        }
        "Air control" {
            /// How quickly the arrows steer in the air.
            air_accel: f64 = 160.0, "px/s²", 0.0..=200_000.0;
            /// The most speed that steering alone can build. Small values commit you to a jump.
            air_control_cap: f64 = 8.928571, "px/s", 0.0..=5000.0;
            /// Sideways drag with no key held, before the fall reaches full speed.
            air_friction_weak: f64 = 0.8, "px/s²", 0.0..=200_000.0;
            /// Sideways drag with no key held, at full falling speed. It steepens long falls.
            air_friction_strong: f64 = 80.0, "px/s²", 0.0..=200_000.0;
        }
        "Forgiveness" {
            /// How long after walking off a ledge a jump still works.
            coyote_ms: f64 = 0.0, "ms", 0.0..=2000.0;
            /// How long before landing a tap of Jump is remembered.
            jump_buffer_ms: f64 = 0.0, "ms", 0.0..=2000.0;
            /// How far below a jump's peak a just-missed ledge still catches you.
            apex_catch: f64 = 30.0, "px", 0.0..=300.0;
            /// The tallest step down that is walked instead of fallen.
            edge_snap: f64 = 10.0, "px", 0.0..=200.0;
        }
        "Extra moves" {
            /// The share of a jump's upward speed that is left when Jump is let go. At 1, every jump is full.
            jump_cut: f64 = 1.0, "×", 0.0..=1.0;
            /// Gravity on the way down, against the way up. More makes jumps snappy.
            fall_gravity_factor: f64 = 1.0, "×", 0.1..=10.0;
            /// How many new presses of Jump work in one flight.
            air_jumps: u32 = 0, "", 0..=10;
            /// Upward speed of a jump in the air.
            air_jump_speed: f64 = 450.0, "px/s", 0.0..=10_000.0;
            /// Above 0, a jump in the air is a flash jump: a dash at this speed, the way you face.
            air_jump_speed_x: f64 = 0.0, "px/s", 0.0..=5000.0;
            /// How far Teleport with an arrow takes you from a floor. At 0 it is off.
            teleport_range: f64 = 0.0, "px", 0.0..=2000.0;
            /// How far above or below its aim a teleport finds a floor.
            teleport_snap: f64 = 60.0, "px", 0.0..=500.0;
            /// The shortest time between teleports.
            teleport_cooldown_ms: f64 = 600.0, "ms", 0.0..=10_000.0;
        }
        "Ladders" {
            /// Speed up and down ladders and ropes.
            climb_speed: f64 = 100.0, "px/s", 0.0..=5000.0;
            /// How far to the side a ladder can be grabbed from.
            ladder_reach: f64 = 10.0, "px", 0.0..=200.0;
            /// How far above the feet a ladder may end and still be grabbed from the ground.
            ladder_reach_up: f64 = 20.0, "px", 0.0..=200.0;
            /// How far below the feet a ladder may start and still be climbed down.
            ladder_reach_down: f64 = 10.0, "px", 0.0..=200.0;
            /// A ladder that ends this little under a floor ends at that floor.
            ladder_foot_depth: f64 = 20.0, "px", 0.0..=200.0;
            /// The lift at a ladder's top, and how near a floor must be to step onto it.
            ladder_exit_lift: f64 = 5.0, "px", 0.0..=100.0;
            /// Whether a climber falls from that lift onto the floor, and does not stand on it at once.
            ladder_exit_hops: bool = false;
            /// How long after leaving a ladder no ladder can be grabbed.
            ladder_cooldown_ms: f64 = 300.0, "ms", 0.0..=10_000.0;
            /// Whether a ladder can be grabbed on the way up, or only when falling.
            grab_while_rising: bool = true;
            /// The strength of a jump off a ladder, against one from the ground.
            ladder_jump_factor: f64 = 0.5, "×", 0.0..=5.0;
            /// The same, under water.
            short_jump_factor: f64 = 0.3, "×", 0.0..=5.0;
            /// Whether Jump with Up or Down leaps straight along a ladder.
            vertical_ladder_jumps: bool = false;
            /// The speed of that leap upward.
            ladder_jump_up: f64 = 200.0, "px/s", 0.0..=5000.0;
            /// The speed of that leap downward.
            ladder_jump_down: f64 = 500.0, "px/s", 0.0..=5000.0;
        }
        "Drop-through" {
            /// Whether Down and Jump drops through a floor.
            drop_through: bool = true;
            /// The little hop before the drop.
            drop_hop: f64 = 196.2, "px/s", 0.0..=5000.0;
            /// How far a drop lifts the body before that hop.
            drop_lift: f64 = 0.0, "px", 0.0..=20.0;
            /// Floors this far above the feet are dropped through too, so the hop cannot land on them.
            drop_ignore_above: f64 = 10.0, "px", 0.0..=200.0;
            /// Floors this far below the feet are dropped through too.
            drop_ignore_below: f64 = 1.0, "px", 0.0..=200.0;
        }
        "Ice and conveyors" {
            /// How quickly walking starts on ice, times the map's friction.
            ice_accel: f64 = 1400.0, "px/s²", 0.0..=200_000.0;
            /// How quickly walking stops on ice, times the map's friction.
            ice_brake: f64 = 400.0, "px/s²", 0.0..=200_000.0;
            /// How much faster walking with a belt is, times the belt's strength.
            conveyor_with: f64 = 2.0, "×", 0.0..=10.0;
            /// How much of the walking speed is left against a belt, over the belt's strength.
            conveyor_against: f64 = 0.2, "×", 0.0..=10.0;
        }
        "Water" {
            /// Top speed of swimming sideways and of sinking.
            swim_speed: f64 = 140.0, "px/s", 1.0..=5000.0;
            /// How quickly swimming and sinking start.
            swim_accel: f64 = 1200.0, "px/s²", 1.0..=50_000.0;
            /// How quickly water slows a body.
            swim_drag: f64 = 1000.0, "px/s²", 0.0..=50_000.0;
            /// Upward speed of one stroke.
            swim_stroke: f64 = 500.0, "px/s", 0.0..=5000.0;
            /// The shortest time between strokes.
            swim_stroke_ms: f64 = 300.0, "ms", 0.0..=10_000.0;
            /// Sinking speed with Up held, against `swim_speed`.
            sink_up_factor: f64 = 0.3, "×", 0.0..=5.0;
            /// Sinking speed with Down held, against `swim_speed`.
            sink_down_factor: f64 = 1.5, "×", 0.0..=5.0;
            /// Walking speed under water, against dry land.
            water_walk_factor: f64 = 0.9, "×", 0.0..=5.0;
            /// Jump speed under water, against dry land.
            water_jump_factor: f64 = 0.7, "×", 0.0..=5.0;
        }
        "Portals and knocks" {
            /// Whether portals, springs and checkpoints act on this body.
            use_portals: bool = true;
            /// How far to the side Up enters a portal.
            portal_reach_x: f64 = 20.0, "px", 0.0..=500.0;
            /// How far above or below Up enters a portal.
            portal_reach_y: f64 = 50.0, "px", 0.0..=500.0;
            /// How near a spring or touch portal fires, unless it has a range of its own.
            touch_reach: f64 = 50.0, "px", 0.0..=500.0;
            /// The shortest time between two doors, and between two firings of one spring or touch portal.
            portal_cooldown_ms: f64 = 500.0, "ms", 0.0..=10_000.0;
            /// How far above a portal you arrive, since many lie just under their floor.
            portal_lift: f64 = 10.0, "px", 0.0..=200.0;
            /// How near you must pass to a checkpoint to light it.
            checkpoint_reach: f64 = 40.0, "px", 0.0..=500.0;
            /// How hard a plain spring throws you up.
            spring_speed: f64 = 2300.0, "px/s", 0.0..=10_000.0;
            /// How hard a plain spring throws you the way you face.
            spring_speed_x: f64 = 200.0, "px/s", 0.0..=5000.0;
            /// What a held direction adds to that.
            spring_steer: f64 = 100.0, "px/s", 0.0..=5000.0;
            /// How hard a hit throws you sideways.
            knockback_x: f64 = 270.0, "px/s", 0.0..=5000.0;
            /// How hard a hit throws you up.
            knockback_y: f64 = 270.0, "px/s", 0.0..=5000.0;
            /// How far a hit lifts a body off the ground before it flies.
            knockback_lift: f64 = 0.0, "px", 0.0..=20.0;
        }
        "Engine and map edges" {
            /// The fixed step. Shorter answers keys sooner and rounds jumps less.
            tick_ms: f64 = 30.0, "ms", 1.0..=200.0;
            /// The longest piece of a move that is swept at once. It changes cost, never the result.
            ccd_step: f64 = 20.0, "px", 0.5..=10_000.0;
            /// How far inside the outermost footholds the map's sides are.
            side_margin: f64 = 30.0, "px", 0.0..=1000.0;
            /// How far inside the view bounds the map's sides are.
            view_margin: f64 = 20.0, "px", 0.0..=1000.0;
            /// Headroom above the highest foothold, ladder or portal.
            top_margin: f64 = 300.0, "px", 0.0..=10_000.0;
            /// How far below the lowest foothold a fall returns you to the spawn.
            fall_margin: f64 = 300.0, "px", 1.0..=10_000.0;
            /// A spawn this little under a floor stands on it.
            spawn_snap: f64 = 10.0, "px", 0.0..=200.0;
        }
    }
}

impl MovementTuning {
    /// The length of a tick in seconds.
    pub fn dt(&self) -> f64 {
        self.tick_ms / 1000.0
    }

    /// A speed after the Speed stat.
    pub(crate) fn with_speed_stat(&self, speed: f64) -> f64 {
        speed * self.speed_stat / 100.0
    }

    /// The take-off speed after the Jump stat.
    pub(crate) fn full_jump_speed(&self) -> f64 {
        self.jump_speed * self.jump_stat / 100.0
    }

    /// How hard a walker can push and brake on ground of this `friction`.
    #[inline(always)]
    pub(crate) fn traction(&self, friction: f64) -> (f64, f64) {
        if friction < 1.0 {
            (self.ice_accel * friction, self.ice_brake * friction)
        } else {
            (self.walk_accel, self.walk_brake)
        }
    }

    /// Whether a body slips down a floor whose slope has this sine.
    pub(crate) fn is_too_steep(&self, sine: f64) -> bool {
        self.slopes == Slopes::AlongSurface && sine.abs() > self.slip_slope
    }

    /// The whole ticks that cover `ms`.
    pub(crate) fn ticks(&self, ms: f64) -> u32 {
        (ms / self.tick_ms).ceil() as u32
    }
}
