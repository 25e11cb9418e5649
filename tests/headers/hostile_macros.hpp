// The macros that Unreal, windows.h and Xlib define in a game's translation unit.
#pragma once

#define check(condition) static_assert(false, "the macro check was expanded")
#define verify(condition) static_assert(false, "the macro verify was expanded")
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
// These two are really empty, which can change a meaning silently; here any use is an error.
#define near 0 0
#define far 0 0
#define small char
#define None 0L
#define Status int
#define Success 0
