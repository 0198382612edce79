/* A register that has held an address is overwritten, or made an offset, by the pattern's end. */
#include "patterns.h"

#include "layout.h"

enum {
    A = 1 << RAX,
    B = 1 << RBX,
    C = 1 << RCX,
    D = 1 << RDX,
    STACK = 1 << RSP,
    BP = 1 << RBP,
    SI = 1 << RSI,
    DI = 1 << RDI
};

#define INTEGER "@(add|adc|sub|sbb|and|or|xor|cmp|test|mov)"
#define SHIFT "@(shl|shr|sar|rol|ror|rcl|rcr)"
#define FLOATING "@(add|sub|mul|div|min|max)"
#define FUSED "vf@(madd|msub|nmadd|nmsub)@(132|213|231)"
#define POINT "lea @a, [rip+.Lmemory];"
#define FORGET ";mov @A, @i"
#define FUNCTION(end) "jmp @2;@1:;@B;" end ";@2:;"
#define STRING(instruction)                                                                        \
    "@(cld|std);lea rsi, [rip+.Lmemory+900+@i];lea rdi, [rip+.Lmemory+900+@i];mov ecx, "           \
    "@n;" instruction ";" POINT "sub rsi, @a;sub rdi, @a" FORGET

const struct pattern patterns[] = {
    /* Integers and flags */
    {BASELINE, 20, 0, INTEGER " @(@o, @r|@r, @o|@o, @i)"},
    {BASELINE, 6, 0, "@(inc|dec|neg|not) @o"},
    {BASELINE, 5, 0, SHIFT " @o, @(@n|cl|1)"},
    {BASELINE, 4, C, "mov cl, @n;" SHIFT " @o, cl"},
    {BASELINE, 2, 0, "@(shld|shrd) @(@q, @q|@d, @d), @(@n|cl)"},
    {BASELINE, 8, 0, "@(set@c @b|set@c byte ptr @p|cmov@c @R, @O)"},
    {BASELINE, 3, 0, "@(stc|clc|cmc|std|cld|nop|pause|endbr64|nop dword ptr [rax+rax])"},
    {BASELINE, 3, 0, "@(imul @R, @O|imul @R, @O, @i|bsf @R, @O|bsr @R, @O|bswap @q)"},
    {BASELINE, 2, 0, "@(bt|bts|btr|btc) @(@R, @R|@O, @i)"},
    {BASELINE, 3, 0, "@(lea @R, [@q+@q*4+@i]|movsx @q, @b|movzx @d, word ptr @p|movsxd @q, @d)"},
    {BASELINE, 2, 0, "@(xchg @o, @r|xadd @o, @r|lock xadd @m, @r|lock inc @m|lock or @m, @i)"},
    {BASELINE, 2, 0, "@(mov @a, @i;imul @a, @a, 0x7654321|mov @a, 0x8000000000000000)"},
    {BASELINE, 2, A | D, "@(mul @o|imul @o|cqo|cdqe|lahf|sahf|cmpxchg @o, @r)"},
    {BASELINE, 1, A | D, "mov edx, 0;div dword ptr [rip+.Ldivisor]"},
    {BASELINE, 1, A | D, "lock cmpxchg@(8b|16b) @p"},
    {BASELINE, 2, A | B | C | D, INTEGER " @(@p, ah|bh, @p|ch, dl|@p, dh)"},
    {BASELINE, 4, 0, POINT "movzx @E, @b;" INTEGER " @(@r, [@a+@e*4+@i]|[@a+@e+1000], @r)" FORGET},
    {BASELINE, 1, 0, "movzx @A, @b;shr @A, 1;" INTEGER " @r, fs:[@a+thread_memory@@tpoff]"},
    {BASELINE, 1, 0, "movzx @A, @b;@(bt|btc) qword ptr @p, @a"},
    {BASELINE, 1, A | B, "lea rbx, [rip+.Lmemory];xlatb;mov ebx, @i"},
    {BASELINE, 1, 0, "@(prefetcht0 @p|prefetchnta [@q]|movnti @p, @q|sfence)"},
    {BASELINE, 1, A | C | 1 << R11, "mov eax, 1000;syscall;mov ecx, @i;and r11d, 0xcd5"},
    {WITH_AVX2, 3, 0, "@(popcnt|lzcnt|tzcnt|movbe) @R, @M"},
    {WITH_AVX2, 3, 0, "@(@(andn|pdep|pext|mulx) @q, @q, @p|@(shlx|sarx|bzhi|bextr) @q, @p, @q)"},
    {WITH_AVX2, 1, 0, "@(blsr @q, @q|blsi @d, @p|rorx @q, @p, @n|crc32 @d, byte ptr @p)"},

    /* The stack and its red zone */
    {BASELINE, 3, STACK, "push @(@q|@i|qword ptr @s);@B;pop @(@q|qword ptr @s)"},
    {BASELINE, 3, STACK, "pushfq;and qword ptr [rsp], 0xcd5;pop @q"},
    {BASELINE, 2, STACK, "push @q;and qword ptr [rsp], 0xcd5;popfq"},
    {BASELINE, 1, STACK, "pushfq;@B;popfq"},
    {BASELINE, 1, STACK, "push @q;push qword ptr [rsp];push @q;pop qword ptr [rsp];pop @q;pop @q"},
    {BASELINE, 1, STACK, "push rsp;pop rsp"},
    {BASELINE, 1, STACK | BP, "push rbp;mov rbp, rsp;lea rsp, [rsp-40];@B;leave"},
    {BASELINE, 3, STACK,
     "mov [rsp-8], @q;mov [rsp-16], @q;mov [rsp-128], @q;@F;"
     "adc @q, [rsp-8];adc @q, [rsp-16];adc @q, [rsp-128]"},

    /* Branches */
    {BASELINE, 14, 0, "j@c @1;@B;@1:"},
    {BASELINE, 5, 0, "@(cmp @o, @r|test @r, @r|dec @r);j@c @1;@B;jmp @2;@1:;@B;@2:"},
    {BASELINE, 2, 0, "j@c @1;j@c @1;j@c @1;@1:"},
    {BASELINE, 1, 0, "jmp @1;.byte @i;@1:"},
    {BASELINE, 4, 0, "mov @A, @(1|2|5);@1:;@B;@(dec @A|sub @A, 1);jnz @1"},
    {BASELINE, 2, 0, "mov @A, @(3|20);@1:;adc @r, @o;dec @A;jg @1"},
    {BASELINE, 2, 0, "mov @A, @(1|2|3|4|5|8|9|17);@1:;" FLOATING "pd @x, @p;sub @A, 1;jnz @1"},
    {BASELINE, 2, 0, "mov @A, 0;@1:;add @r, @o;j@c @2;inc @A;cmp @A, @(2|7|12);jb @1;@2:"},
    {WITH_AVX512, 1, 0,
     "mov @A, @(2|7);@1:;vaddps @z{k2}, @z, @p;kshiftrw k2, k2, 1;dec @A;jnz @1"},
    {BASELINE, 2, C, "mov ecx, @(1|3);@1:;@B;@(loop|loope|loopne) @2;jmp @3;@2:;jmp @1;@3:"},
    {BASELINE, 1, C, "mov ecx, @(1|9);@1:;adc @r, @r;@(loop|loope|loopne) @1"},
    {BASELINE, 1, C, "mov ecx, @(1|9);@1:;loop @1"},
    {BASELINE, 2, C, "mov @(ecx|cx), @n;@(jrcxz|jecxz) @1;inc @r;@1:"},
    {BASELINE, 3, STACK, FUNCTION("@(ret|ret|rep ret)") "call @1;@(nop|call @1)"},
    {BASELINE, 2, STACK, FUNCTION("ret 16") "push @q;push @q;call @1"},
    {BASELINE, 2, STACK, FUNCTION("ret") "lea @a, [rip+@1];call @a;call @a" FORGET},
    {BASELINE, 1, STACK, FUNCTION("ret 8") "lea @a, [rip+@1];push @a;call qword ptr [rsp]" FORGET},
    {BASELINE, 1, STACK,
     FUNCTION("ret") "lea @a, [rip+@1];mov [rip+.Lpointer], @a;call qword ptr "
                     "[rip+.Lpointer]" FORGET},
    {BASELINE, 1, STACK,
     FUNCTION("ret") "lea @a, [rip+@1];mov [rsp-8], @a;call qword ptr [rsp-8]" FORGET},
    {BASELINE, 1, STACK, FUNCTION("pop @a;jmp @a") "call @1" FORGET},
    {BASELINE, 1, STACK, "call @1;@1:;pop @a;lea @e, [rip+@1];sub @a, @e;mov @E, @i"},
    {BASELINE, 1, STACK, "call @1;ud2;@1:;lea @a, [rip+@2];mov [rsp], @a;ret;@2:" FORGET},
    {BASELINE, 3, 0,
     "lea @a, [rip+@1];lea @e, [rip+@2];cmov@c @a, @e;@(|notrack )jmp @a;@1:;@B;@2:;mov @E, "
     "@i" FORGET},
    {BASELINE, 1, 0,
     "lea @a, [rip+@1];mov [rip+.Lpointer], @a;jmp qword ptr [rip+.Lpointer];ud2;@1:" FORGET},

    /* Strings */
    {BASELINE, 3, A | C | SI | DI, STRING("@(rep |)@(movs|stos|lods)@(b|w|q);set@c @b")},
    {BASELINE, 2, C | SI | DI, STRING("@(repe |repne |)@(cmps|scas)@(b|w|q);set@c @b")},

    /* x87, and the modes */
    {BASELINE, 4, 0, "f@(add|sub|subr|mul|div|divr) @(st, st(1)|st(3), st|qword ptr @p)"},
    {BASELINE, 2, 0, "fld @(dword|qword) ptr @s;@(fsqrt|fabs|fsin|frndint);f@(add|mul|div)p"},
    {BASELINE, 2, 0, "@(fxch st(2)|fcomi st, st(1)|fcmovb st, st(2)|fimul word ptr @p|fchs)"},
    {BASELINE, 1, 0, "@(fist dword ptr @p|fst qword ptr @p|fstp st(0);fld qword ptr @s)"},
    {BASELINE, 1, 0, "fldcw [rip+.Lx87_modes+2*@(0|1|2|3)]"},
    {BASELINE, 2, 0, "@(ldmxcsr [rip+.Lsse_modes+4*@(0|1|2|3|4|5)]|stmxcsr @p)"},

    /* Vectors */
    {BASELINE, 6, 0, FLOATING "@(ss|sd|ps|pd) @x, @(@x|@p)"},
    {BASELINE, 3, 0, "@(sqrtsd|sqrtps|rcpps|rsqrtss|comisd|ucomiss|cvtpd2ps|paddd) @x, @(@x|@p)"},
    {BASELINE, 4, 0, "@(movaps @x, @p|movups @p, @x|movntps @p, @x|pshufd @x, @p, @i)"},
    {BASELINE, 2, 0, "@(movq @x, @q|movq @q, @x|cvttsd2si @q, @x|cvtsi2sd @x, @q|pmovmskb @d, @x)"},
    {WITH_AVX2, 5, 0, "@(v" FLOATING "|vhadd|vaddsub|" FUSED ")p@(s|d) @y, @y, @(@y|@p)"},
    {WITH_AVX2, 2, 0, "@(v" FLOATING "|vsqrt|" FUSED ")s@(s|d) @x, @x, @(@x|@p)"},
    {WITH_AVX2, 3, 0, "@(vmovups @y, @p|vmovdqu @p, @y|vptest @y, @p|vdpps @y, @y, @p, 255)"},
    {WITH_AVX2, 1, 0, "@(vmaskmovps @y, @y, @s|vpmaskmovq @s, @y, @y|vzeroupper)"},
    {WITH_AVX2, 1, C, "pcmpistri @x, @p, @n"},
    {WITH_AVX2, 2, 0,
     POINT "vpsrld ymm9, ymm@(0|4|12), 24;vmovdqa ymm3, ymm@(1|7|15);"
           "@(vgatherdps ymm2, [@a+ymm9*4]|vpgatherdq ymm14, [@a+xmm9*4+8]), ymm3" FORGET},
    {WITH_AVX512, 8, 0, "@(v" FLOATING "|" FUSED ")p@(s|d) @z@K, @z, @(@z|@p)"},
    {WITH_AVX512, 2, 0, "@(v" FLOATING "|" FUSED ")s@(s|d) xmm@(1|17|31)@K, @x, @(@x|@p)"},
    {WITH_AVX512, 2, 0, "@(vsqrt|vrcp14|vrsqrt14)p@(s|d) @z@K, @(@z|@p)"},
    {WITH_AVX512, 1, 0, "vmulpd zmm@(2|20)@K, zmm5, @(qword ptr @p{1to8}|zmm9, {r@(u|d|z)-sae})"},
    {WITH_AVX512, 4, 0, "@(vmovupd @z@K, @p|vmovdqu8 @p@J, @z|vpternlogd @z@K, @z, @p, @i)"},
    {WITH_AVX512, 1, 0, "@(vcompressps @s@J, @z|vpexpandq @z@K, @s)"},
    {WITH_AVX512, 5, 0,
     "@(kmovq @k, @q|kmovd @d, @k|kmovw @k, @p|kortestw @k, @k|kxnorq @k, @k, @k)"},
    {WITH_AVX512, 2, 0, "@(vcmpltps|vpcmpgtb) @k@J, @z, @(@z|@p)"},
    {WITH_AVX512, 2, 0,
     POINT "vpsrld zmm19, zmm@(0|11|28), 24;kmovw k3, @d;@(vgatherdps zmm6{k3}, [@a+zmm19*4]|"
           "vgatherdpd zmm25{k3}, [@a+ymm19*4]|vpscatterdd [@a+zmm19*4+4]{k3}, zmm8)" FORGET},
};
const size_t pattern_count = sizeof patterns / sizeof *patterns;
