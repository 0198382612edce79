/* Awkward instructions, as bytes so that an assembler of any age will do. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "decoding/cases.h"
#include "decoding/samples.h"
#include "simulator/decoding/accesses.h"
#include "simulator/decoding/arithmetic.h"
#include "support/testing.h"

static const struct {
    const char *text, *hex;
    struct arithmetic expected;
} arithmetic_answers[] = {
    {"vhaddps ymm0, ymm1, ymm2",
     "c5f77cc2",
     {SIM_FP_ADD, SIM_FP_SHAPE(SIM_SINGLE, SIM_256), 0, 0, 8}},
    {"dpps xmm0, xmm1, 0xf1",
     "660f3a40c1f1",
     {SIM_FP_FMA, SIM_FP_SHAPE(SIM_SINGLE, SIM_128), 0, 0, 4}},
    {"fimul dword ptr [rsi]", "da0e", {SIM_FP_MULTIPLY, SIM_X87, 0, 0, 1}},
    {"vaddpd zmm0, zmm1, zmm2, {rn-sae}",
     "62f1f51858c2",
     {SIM_FP_ADD, SIM_FP_SHAPE(SIM_DOUBLE, SIM_512), 0, 0, 8}},
    {"vdivsd xmm0{k3}, xmm1, xmm2, {rz-sae}",
     "62f1f77b5ec2",
     {SIM_FP_DIVIDE, SIM_FP_SHAPE(SIM_DOUBLE, SIM_SCALAR), 3, 1, 1}},
    {"vmulps ymm0{k7}{z}, ymm1, [rsi]{1to8}",
     "62f174bf5906",
     {SIM_FP_MULTIPLY, SIM_FP_SHAPE(SIM_SINGLE, SIM_256), 7, 8, 1}},
    {"vrsqrt28ps zmm0, zmm1, {sae}",
     "62f27d18ccc1",
     {SIM_FP_RECIPROCAL, SIM_FP_SHAPE(SIM_SINGLE, SIM_512), 0, 0, 16}},
    {"vsqrtph zmm0{k1}, zmm1",
     "62f57c4951c1",
     {SIM_FP_SQRT, SIM_FP_SHAPE(SIM_HALF, SIM_512), 1, 32, 1}},
    {"vfmulcph zmm0, zmm1, zmm2",
     "62f67648d6c2",
     {SIM_FP_FMA, SIM_FP_SHAPE(SIM_HALF, SIM_512), 0, 0, 48}},
    {"vfcmaddcsh xmm0{k1}, xmm1, xmm2",
     "62f6770957c2",
     {SIM_FP_FMA, SIM_FP_SHAPE(SIM_HALF, SIM_SCALAR), 1, 1, 4}},
    {"vdpbf16ps ymm0{k2}, ymm1, ymm2",
     "62f2762a52c2",
     {SIM_FP_FMA, SIM_FP_SHAPE(SIM_HALF, SIM_256), 2, 8, 2}},
    {"v4fmaddps zmm0, zmm4, [rsi]",
     "62f25f489a06",
     {SIM_FP_FMA, SIM_FP_SHAPE(SIM_SINGLE, SIM_512), 0, 0, 64}},
    {"vfnmsubsd xmm0, xmm1, xmm2, xmm3",
     "c4e3f17fc320",
     {SIM_FP_FMA, SIM_FP_SHAPE(SIM_DOUBLE, SIM_SCALAR), 0, 0, 1}},
    {"pfmul mm0, mm1", "0f0fc1b4", {SIM_FP_MULTIPLY, SIM_FP_SHAPE(SIM_SINGLE, SIM_128), 0, 0, 2}},
    {"pfrsqrt mm0, mm1",
     "0f0fc197",
     {SIM_FP_RECIPROCAL, SIM_FP_SHAPE(SIM_SINGLE, SIM_SCALAR), 0, 0, 1}},
};

/* KIND SIZE at ADDRESS [FORM [LANES by MASK [with INDEX_SIZE]]] */
static const struct {
    const char *text, *hex, *expected;
} access_answers[] = {
    {"mov rax, [rip - 16]", "488b05f0ffffff", "read 8 at rip-16"},
    {"mov eax, [eip + 16]", "678b0510000000", "read 4 at rip+16"},
    {"mov rax, fs:[40]", "64488b042528000000", "read 8 at fs:+40"},
    {"mov rax, [-16]", "488b0425f0ffffff", "read 8 at -16"},
    {"addr32 mov eax, [0xfffffff0]", "678b0425f0ffffff", "read 4 at +4294967280"},
    {"addr32 movabs eax, [0xfffffff0]", "67a1f0ffffff", "read 4 at +4294967280"},
    {"mov al, [r13 + r12 * 8]", "438a44e500", "read 1 at r13+r12*8"},
    {"mov eax, [r13d + 4]", "67418b4504", "read 4 at r13d+4"},
    {"mov eax, [r12d * 4 + 8]", "67428b04a508000000", "read 4 at +r12d*4+8"},
    {"mov eax, [r12d * 4 + 8], with an idle REX.B", "67438b04a508000000", "read 4 at +r12d*4+8"},
    {"mov rax, [r12 * 4 + 8], with an idle REX.B", "4b8b04a508000000", "read 8 at +r12*4+8"},
    {"mov [rbp - 8], rax", "488945f8", "write 8 at rbp-8"},
    {"cmovz ax, [rsi]", "660f4406", "read 2 at rsi"},
    {"lock cmpxchg16b [rsi]", "f0480fc70e", "update 16 at rsi"},
    {"xrelease mov dword ptr [rsi], 0", "f3c70600000000", "write 4 at rsi"},
    {"bts [rsi], rax", "480fab06", "update 8 at rsi"},
    {"push qword ptr [rsp + 8]", "ff742408", "read 8 at rsp+8; write 8 at rsp-8"},
    {"push qword ptr fs:[rax]", "64ff30", "read 8 at fs:rax; write 8 at rsp-8"},
    {"push ax", "6650", "write 2 at rsp-2"},
    {"pop qword ptr [rsp + 8]", "8f442408", "read 8 at rsp; write 8 at rsp+16"},
    {"pop word ptr [esp]", "67668f0424", "read 2 at rsp; write 2 at esp+2"},
    {"pop qword ptr [r12]", "418f0424", "read 8 at rsp; write 8 at r12"},
    {"call [rsp]", "ff1424", "read 8 at rsp; write 8 at rsp-8"},
    {"ret 24", "c21800", "read 8 at rsp"},
    {"rep ret", "f3c3", "read 8 at rsp"},
    {"leave", "c9", "read 8 at rbp"},
    {"enter 64, 0", "c8400000", "write 8 at rsp-8"},
    {"enter 64, 1", "c8400001", "write 16 at rsp-16"},
    {"enter 64, 35", "c8400023", "read 16 at rbp-16; write 32 at rsp-32"},
    {"movsq", "48a5", "read 8 at rsi; write 8 at rdi"},
    {"rep movsb es:[edi], fs:[esi]", "6467f3a4",
     "read 1 at fs:esi repeated; write 1 at edi repeated"},
    {"repne scasb", "f2ae", "read 1 at rdi repeated"},
    {"xlatb", "d7", "read 1 at rbx"},
    {"fld tbyte ptr [rsi]", "db2e", "read 10 at rsi"},
    {"fnstenv [rsi]", "d936", "write 28 at rsi"},
    {"fnsave [rsi]", "dd36", "write 108 at rsi"},
    {"fxrstor64 [rsi]", "480fae0e", "read 512 at rsi"},
    {"xsave [rsi]", "0fae26", "update 576 at rsi"},
    {"xsavec [rsi]", "0fc726", "write 576 at rsi"},
    {"movntdqa xmm0, [rsi]", "660f382a06", "read 16 at rsi"},
    {"vmovntpd [rsi + 128], zmm0", "62f1fd482b4602", "stream 64 at rsi+128"},
    {"movdir64b rsp, fs:[rsi]", "64660f38f826", "read 64 at fs:rsi; stream 64 at rsp"},
    {"clzero", "0f01fc", "stream 64 at rax"},
    {"tileloadd tmm0, [rsi + rax * 4 + 64]", "c4e27b4b448640", "read 64 at rsi+64"},
    {"maskmovq mm1, mm2", "0ff7ca", "stream 1 at rdi masked 8 by mm2"},
    {"vmaskmovdqu xmm1, xmm12", "c4c179f7cc", "stream 1 at rdi masked 16 by xmm12"},
    {"vmaskmovpd ymm0, ymm9, [rsi]", "c4e2352d06", "read 8 at rsi masked 4 by ymm9"},
    {"vpmaskmovd [rsi], xmm3, xmm4", "c4e2618e26", "write 4 at rsi masked 4 by xmm3"},
    {"vmovdqu8 zmm0{k7}{z}, [rsi - 64]", "62f17fcf6f46ff", "read 1 at rsi-64 masked 64 by k7"},
    {"vaddsd xmm0{k1}, xmm1, [rsi + 8]", "62f1f709584601", "read 8 at rsi+8 masked 1 by k1"},
    {"vaddpd zmm0{k1}, zmm1, [rsi + 8]{1to8}", "62f1f559584601", "read 8 at rsi+8"},
    {"vcvtps2pd zmm0{k1}, [rsi]", "62f17c495a06", "read 4 at rsi masked 8 by k1"},
    {"vcvtph2pd xmm0{k1}, [rsi]", "62f57c095a06", "read 2 at rsi masked 2 by k1"},
    {"vpmovqb [rsi]{k2}, zmm0", "62f27e4a3206", "write 1 at rsi masked 8 by k2"},
    {"vcmpltps k1{k2}, ymm0, [rsi]", "62f17c2ac20e01", "read 4 at rsi masked 8 by k2"},
    {"vextractf32x4 [rsi]{k1}, zmm0, 1", "62f37d49190601", "write 4 at rsi masked 4 by k1"},
    {"vpermps zmm0{k1}, zmm1, [rsi]", "62f275491606", "read 64 at rsi"},
    {"vpslld zmm0{k1}, zmm1, [rsi]", "62f17549f206", "read 16 at rsi"},
    {"vcompresspd [rsi + 8]{k3}, zmm0", "62f2fd4b8a4601", "write 8 at rsi+8 packed 8 by k3"},
    {"vpexpandw ymm0, [rsi]", "62f2fd286206", "read 32 at rsi"},
    {"vgatherdpd ymm0, [rsi + xmm4 * 8], ymm2", "c4e2ed9204e6",
     "read 8 at rsi+xmm4*8 indexed 4 by ymm2 with 4"},
    {"vgatherqps xmm0, [ymm12 * 4 + 16], xmm2", "c4a26d9304a510000000",
     "read 4 at +ymm12*4+16 indexed 4 by xmm2 with 8"},
    {"vpgatherqd xmm0{k1}, [r13 + xmm20 + 4]", "62d27d0191442501",
     "read 4 at r13+xmm20*1+4 indexed 2 by k1 with 8"},
    {"vscatterdps [rsp + zmm31 * 4]{k4}, zmm0", "62b27d44a204bc",
     "write 4 at rsp+zmm31*4 indexed 16 by k4 with 4"},
    {"vgatherpf0dps [rsi + zmm1 * 4]{k1}", "62f27d49c60c8e", ""},
};

static struct decoded from_hex(const char *hex)
{
    struct sample sample = {.bytes = {0}};
    const size_t length = strlen(hex) / 2;
    for (size_t i = 0; i < length; i++)
        sample.bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    assert_true(decode(&sample));
    assert_int_equal(sample.decoded.instruction.length, length);
    return sample.decoded;
}

void arithmetic_with_known_answers(void **state)
{
    for (size_t i = 0; i < COUNT_OF(arithmetic_answers); i++) {
        const struct decoded decoded = from_hex(arithmetic_answers[i].hex);
        struct arithmetic found = {0};
        if (!arithmetic_of(&decoded, &found) ||
            memcmp(&found, &arithmetic_answers[i].expected, sizeof found) != 0)
            fail_msg("%s gave {%d, %d, %d, %d, %d}", arithmetic_answers[i].text, found.kind,
                     found.shape, found.mask, found.mask_bits, found.lanes);
    }
}

static void describe(FILE *stream, const struct access *access)
{
    static const char *const kinds[] = {[RECORD_READ] = "read",
                                        [RECORD_WRITE] = "write",
                                        [RECORD_UPDATE] = "update",
                                        [RECORD_STREAM] = "stream"};
    static const char *const forms[] = {[ACCESS_WHOLE] = "",
                                        [ACCESS_MASKED] = " masked",
                                        [ACCESS_PACKED] = " packed",
                                        [ACCESS_INDEXED] = " indexed",
                                        [ACCESS_REPEATED] = " repeated"};
    fprintf(stream, "%s %d at %s%s", kinds[access->kind], access->size,
            access->is_thread_local ? "fs:" : "",
            access->base ? ZydisRegisterGetString(access->base) : "");
    if (access->index)
        fprintf(stream, "+%s*%d", ZydisRegisterGetString(access->index), access->scale);
    if (access->displacement)
        fprintf(stream, "%+" PRId64, access->displacement);
    fputs(forms[access->form], stream);
    if (access->lanes)
        fprintf(stream, " %d by %s", access->lanes, ZydisRegisterGetString(access->mask));
    if (access->index_size)
        fprintf(stream, " with %d", access->index_size);
}

void accesses_with_known_answers(void **state)
{
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT_OF(access_answers); i++) {
        const struct decoded decoded = from_hex(access_answers[i].hex);
        struct access accesses[MAX_ACCESSES];
        const size_t count = accesses_of(&decoded, accesses);
        char found[256] = "";
        FILE *const stream = fmemopen(found, sizeof found, "w");
        assert_non_null(stream);
        for (size_t j = 0; j < count; j++) {
            fputs(j ? "; " : "", stream);
            describe(stream, &accesses[j]);
        }
        fclose(stream);
        if (strcmp(found, access_answers[i].expected) != 0) {
            print_message("%s gave \"%s\"\n", access_answers[i].text, found);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}
