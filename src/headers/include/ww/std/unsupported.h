// Declares names that we cannot run, so that including their header is fine and only a use is refused.
#pragma once

#define __WW_UNSUPPORTED_CLASS(what, name) \
    struct name { \
        template <class... Args> [[ww::unsupported(what)]] name(Args &&...); \
    };
#define __WW_UNSUPPORTED_FUNCTION(what, name) \
    template <class... Args> [[ww::unsupported(what)]] int name(Args &&...);
