// Inlining hints: they inline hot paths and outline cold ones, and never change a result.
#pragma once

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define BESET_INLINE [[gnu::always_inline]] inline
#define BESET_INLINE_LAMBDA __attribute__((always_inline))
#define BESET_OUTLINE [[gnu::noinline]]
#define BESET_COLD [[gnu::noinline, gnu::cold]]
#define BESET_UNLIKELY(test) __builtin_expect(static_cast<bool>(test), false)
#else
#define BESET_INLINE inline
#define BESET_INLINE_LAMBDA
#define BESET_OUTLINE
#define BESET_COLD
#define BESET_UNLIKELY(test) (test)
#endif
