// SPDX-License-Identifier: MIT
/*
 * I2C bus 1 with a panel at 0x3C, for a machine that has neither. The kernel's own i2c-stub
 * lacks I2C_RDWR, which luma uses.
 *
 * Reading /sys/kernel/debug/panel_bus drains the writes so far: each is a little-endian 16-bit
 * length and that many bytes. Writing N to the "plugged" parameter pulls the panel.
 */
#include <linux/debugfs.h>
#include <linux/delay.h>
#include <linux/i2c.h>
#include <linux/kfifo.h>
#include <linux/module.h>

#define PANEL_ADDRESS 0x3c
#define BYTE_US 23 /* nine bits at 400 kHz */
#define STATUS_ON 0x06 /* every read says "lit", as on panels whose status cannot be trusted */

static bool plugged = true;
module_param(plugged, bool, 0644);

/* One writer, under the adapter's lock, and one reader: a kfifo then needs no lock. */
static DEFINE_KFIFO(writes, u8, 1 << 21);

static int transfer(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	struct i2c_msg *message;

	for (message = messages; message < messages + count; message++) {
		__le16 length = cpu_to_le16(message->len);

		if (!plugged || message->addr != PANEL_ADDRESS)
			return -EREMOTEIO; /* as the Pi's controller reports a missing ACK */
		fsleep((1 + message->len) * BYTE_US);
		if (message->flags & I2C_M_RD) {
			memset(message->buf, STATUS_ON, message->len);
			continue;
		}
		if (kfifo_avail(&writes) < sizeof(length) + message->len)
			return -ENOSPC;
		kfifo_in(&writes, (u8 *)&length, sizeof(length));
		kfifo_in(&writes, message->buf, message->len);
	}
	return count;
}

static u32 functionality(struct i2c_adapter *adapter)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static ssize_t drain(struct file *file, char __user *to, size_t size, loff_t *position)
{
	unsigned int copied;

	return kfifo_to_user(&writes, to, size, &copied) ?: (ssize_t)copied;
}

static const struct file_operations log_operations = { .read = drain };
static const struct i2c_algorithm algorithm = {
	.master_xfer = transfer,
	.functionality = functionality,
};
static struct i2c_adapter bus = { .name = "panel_bus", .nr = 1, .algo = &algorithm };

static int __init start(void)
{
	debugfs_create_file("panel_bus", 0400, NULL, NULL, &log_operations);
	return i2c_add_numbered_adapter(&bus);
}
module_init(start);

MODULE_DESCRIPTION("An I2C bus that records what is sent to its panel");
MODULE_LICENSE("Dual MIT/GPL");
