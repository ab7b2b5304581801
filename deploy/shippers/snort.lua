-- For Snort 3's snort.lua. In netverdict.yaml:
--   inputs: {ids: {file: "/var/log/snort/*alert_json.txt*"}}
-- The first * takes in 0_alert_json.txt, 1_alert_json.txt and so on, which several threads write.
-- "seconds" settles the year and zone; the default fields lack it, and the message and class.
alert_json = {
  file = true,
  limit = 100,
  fields = 'seconds timestamp action gid sid rev msg class priority proto src_addr src_port dst_addr dst_port',
}
