// Dicewise's tray and camera stand, for OpenSCAD. Lengths are in millimetres.
// Print one tray, two posts and one bridge, each as it lies. None needs supports. The posts push into their sockets.

part = "all"; // [all, tray, post, bridge]
// The tray's inside, from wall to wall.
side = 160;
// From the tray's floor to the front of the lens.
height = 250;
wall_height = 35;
// Between a post and its socket. Raise it if they are tight.
play = 0.25;

/* [Hidden] */
$fn = 48;
wall = 2.4;
base = 2;
post = [10, 20];
socket = 20;
deck = 3;
// A Camera Module 2 or 3 lies face down on four spacers. Its lens is level with the two holes nearer the ribbon.
holes = [21, 12.5];
spacer = 3;
lens_depth = 9;
window = 16;

post_at = side / 2 + wall + play + post[0] / 2;
post_length = height + lens_depth - spacer - deck;
sleeve = post + 2 * (wall + play) * [1, 1];

module block(size, tall) translate([-size[0] / 2, -size[1] / 2, 0]) cube([size[0], size[1], tall]);

module on_both_sides() for (x = [-post_at, post_at]) translate([x, 0, 0]) children();

module at_the_holes() for (x = [-0.5, 0.5] * holes[0], y = [0, -holes[1]]) translate([x, y, 0]) children();

module tray() difference() {
    union() {
        block([side, side] + 2 * [wall, wall], base + wall_height);
        on_both_sides() block(sleeve, base + wall_height);
    }
    translate([0, 0, base]) block([side, side], wall_height + 1);
    on_both_sides() translate([0, 0, base]) block(post + 2 * [play, play], wall_height + 1);
}

// Its underside is at z = 0. The posts pass through the deck, up into sockets that stand on it.
module bridge() difference() {
    union() {
        block([2 * post_at + sleeve[0], 40], deck);
        for (y = [-19, 19]) translate([0, y, 0]) block([2 * post_at + sleeve[0], 2], deck + spacer);
        on_both_sides() block(sleeve, socket + wall);
        at_the_holes() cylinder(d = 4.4, h = deck + spacer);
    }
    translate([0, 0, -1]) {
        on_both_sides() block(post + 2 * [play, play], socket + 1);
        block([window, window], deck + 2);
        at_the_holes() cylinder(d = 2.3, h = 20);
    }
}

module upright() block(post, post_length + socket);

if (part == "tray") tray();
if (part == "bridge") bridge();
// From corner to corner, so that it fits a bed of 220 by 220.
if (part == "post") rotate([0, 0, 45]) translate([0, 0, post[0] / 2]) rotate([0, 90, 0]) upright();
if (part == "all") {
    tray();
    on_both_sides() translate([0, 0, base]) upright();
    translate([0, 0, base + post_length]) bridge();
}
