# The fork server for Ruby. Each child returns from this file, and Ruby runs the entry as usual.
require "socket"

lambda do
  folders, alone = ENV.delete("GOLF_FOLDERS").split("\n"), ENV.delete("GOLF_ALONE") == "1"
  channel = UNIXSocket.for_fd(3)
  listings = folders.map { |folder| Dir.children(folder) }
  left = lambda do |child|
    # Signal 0 only asks whether there is any other process.
    alone ? Process.kill(0, -1) : Process.kill(:KILL, -child)
    true
  rescue Errno::ESRCH
    folders.map { |folder| Dir.children(folder) } != listings
  end
  GC.start
  channel.syswrite("ready\n")
  loop do
    length, _, _, attached = channel.recvmsg(8, 0, 64, scm_rights: true)
    exit!(0) if length.nil? || length.empty?
    body = length.to_i.zero? ? "" : channel.recv(length.to_i, Socket::MSG_WAITALL)
    streams = attached.unix_rights
    unless (child = fork)
      Process.setsid
      channel.syswrite("#{Process.pid}\n")
      channel.close
      # IO#reopen would also copy the mode and the buffering of the received stream.
      streams.each_with_index do |stream, target|
        IO.for_fd(target, autoclose: false).reopen(stream)
        stream.close
      end
      ARGV.concat(body.split("\0", -1)[...-1].map { |word| word.force_encoding(Encoding::UTF_8) })
      break
    end
    streams.each(&:close)
    status = Process::Status.wait(child)
    channel.syswrite("#{status.exitstatus || 128 + status.termsig} #{left.call(child) ? 1 : 0}\n")
  end
end.call
