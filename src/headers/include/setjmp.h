#pragma once

typedef long jmp_buf[25];

[[ww::unsupported("`setjmp` and `longjmp`")]] int setjmp(jmp_buf place);
[[ww::unsupported("`setjmp` and `longjmp`")]] void longjmp(jmp_buf place, int value);
