// NVTX: named marks and ranges, which appear on the timeline. Colours, categories and domains are not drawn.
#pragma once
#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;

enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum nvtxMessageType_t { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII, NVTX_MESSAGE_TYPE_UNICODE, NVTX_MESSAGE_TYPE_REGISTERED };
enum nvtxPayloadType_t {
    NVTX_PAYLOAD_UNKNOWN, NVTX_PAYLOAD_TYPE_UNSIGNED_INT64, NVTX_PAYLOAD_TYPE_INT64, NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32, NVTX_PAYLOAD_TYPE_INT32, NVTX_PAYLOAD_TYPE_FLOAT,
};

union nvtxMessageValue_t {
    const char *ascii;
    const wchar_t *unicode;
    nvtxStringHandle_t registered;
};

/// Describes a mark or a range. The timeline shows its `message`.
struct nvtxEventAttributes_t {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union { uint64_t ullValue; int64_t llValue; double dValue; uint32_t uiValue; int32_t iValue; float fValue; } payload;
    int32_t messageType;
    nvtxMessageValue_t message;
};

extern "C" {
/// Puts a named mark on the timeline.
void nvtxMarkA(const char *name);
/// Begins a named range on the timeline, inside any that this thread has open.
int nvtxRangePushA(const char *name);
/// Ends the range that this thread pushed last.
int nvtxRangePop();
/// Begins a named range that may overlap others.
nvtxRangeId_t nvtxRangeStartA(const char *name);
/// Ends a range that `nvtxRangeStart` began.
void nvtxRangeEnd(nvtxRangeId_t range);
}

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA

namespace __ww {
// A name in any of its forms, as UTF-8.
struct MarkName {
    char text[256] = "";
    MarkName(const wchar_t *wide) { encode(wide); }
    MarkName(const nvtxEventAttributes_t *event) {
        if (event->messageType == NVTX_MESSAGE_TYPE_UNICODE) encode(event->message.unicode);
        else if (event->messageType != NVTX_MESSAGE_UNKNOWN) strncpy(text, event->message.ascii, sizeof text - 1);
    }
    void encode(const wchar_t *wide) {
        for (char *next = text; *wide && next < text + sizeof text - 4; ++wide) {
            int more = (*wide >= 0x80) + (*wide >= 0x800) + (*wide >= 0x10000);
            *next++ = (more ? 0xff80 >> more : 0) | *wide >> 6 * more;
            while (more--) *next++ = 0x80 | (*wide >> 6 * more & 0x3f);
        }
    }
};
} // namespace __ww

inline void nvtxMarkW(const wchar_t *name) { nvtxMarkA(__ww::MarkName(name).text); }
inline int nvtxRangePushW(const wchar_t *name) { return nvtxRangePushA(__ww::MarkName(name).text); }
inline nvtxRangeId_t nvtxRangeStartW(const wchar_t *name) { return nvtxRangeStartA(__ww::MarkName(name).text); }
inline void nvtxMarkEx(const nvtxEventAttributes_t *event) { nvtxMarkA(__ww::MarkName(event).text); }
inline int nvtxRangePushEx(const nvtxEventAttributes_t *event) { return nvtxRangePushA(__ww::MarkName(event).text); }
inline nvtxRangeId_t nvtxRangeStartEx(const nvtxEventAttributes_t *event) { return nvtxRangeStartA(__ww::MarkName(event).text); }

inline nvtxDomainHandle_t nvtxDomainCreateA(const char *) { return nullptr; }
inline void nvtxDomainDestroy(nvtxDomainHandle_t) {}
inline nvtxStringHandle_t nvtxDomainRegisterStringA(nvtxDomainHandle_t, const char *text) { return (nvtxStringHandle_t)strdup(text); }
inline void nvtxDomainMarkEx(nvtxDomainHandle_t, const nvtxEventAttributes_t *event) { nvtxMarkEx(event); }
inline int nvtxDomainRangePushEx(nvtxDomainHandle_t, const nvtxEventAttributes_t *event) { return nvtxRangePushEx(event); }
inline int nvtxDomainRangePop(nvtxDomainHandle_t) { return nvtxRangePop(); }
inline nvtxRangeId_t nvtxDomainRangeStartEx(nvtxDomainHandle_t, const nvtxEventAttributes_t *event) { return nvtxRangeStartEx(event); }
inline void nvtxDomainRangeEnd(nvtxDomainHandle_t, nvtxRangeId_t range) { nvtxRangeEnd(range); }

// The timeline keeps its own names for threads, streams and devices.
inline void nvtxInitialize(const void *) {}
inline void nvtxNameCategoryA(uint32_t, const char *) {}
inline void nvtxNameOsThreadA(uint32_t, const char *) {}
