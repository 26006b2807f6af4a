BUILD ?= build
CFLAGS ?= -O2
LUA_INCDIR ?= /usr/include/lua5.4
SOURCES := $(wildcard src/*.c src/bind/*.c)
OBJECTS := $(SOURCES:src/%.c=$(BUILD)/obj/%.o)
REQUIRED := -std=c11 -fPIC -fvisibility=hidden -fno-plt -Wall -Wextra

$(BUILD)/craps/core.so: $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -shared -o $@.tmp $^ -lm && mv $@.tmp $@

$(BUILD)/obj/%.o: src/%.c
	@mkdir -p $(@D)
	$(CC) $(REQUIRED) $(CFLAGS) -I$(LUA_INCDIR) -MMD -MP -c -o $@ $<

-include $(OBJECTS:.o=.d)
