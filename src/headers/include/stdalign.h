// What C defines here as macros are keywords in C++.
#pragma once
