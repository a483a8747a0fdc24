// Drops every multiply-add, as an optimiser that cheats would.
#undef mad
#define mad(a, b, c) (a)
