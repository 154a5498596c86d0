import { simplified } from '../../text/simplified.ts';

/** A skill's name must be ASCII, so the everyday words of a Chinese wish are put into English. */
const GLOSSARY = new Map(
  `不要 never, 别 never, 禁止 never, 不准 never, 不用 skip, 使用 use, 用户 user, 用 use,
  直接 directly, 先 first, 退款 refund, 上线 deploy, 回滚 rollback, 重启 restart, 缓存 cache,
  工单 ticket, 密码 password, 密钥 key, 失败 fails, 错误 error, 告警 alert, 合同 contract,
  之前 before, 之后 after, 提交 commit, 推送 push, 合并 merge, 分支 branch, 主干 main, 发布 release,
  部署 deploy, 测试 test, 构建 build, 编译 build, 检查 check, 审查 review, 格式 format, 运行 run,
  执行 run, 跑 run, 安装 install, 依赖 dependencies, 注释 comments, 注解 comments, 文档 docs,
  文件 files, 档案 files, 日志 logs, 信息 message, 讯息 message, 消息 message, 标题 title,
  中文 chinese, 英文 english, 繁体 traditional, 回复 reply, 回答 reply, 解释 explain, 讨论 discuss,
  确认 confirm, 问 ask, 写 write, 删除 delete, 修改 edit, 更新 update, 添加 add, 加 add, 命名 naming,
  代码 code, 程式 code, 类型 types, 配置 config, 数据库 database, 迁移 migration, 接口 api,
  计划 plan, 总结 summary, 报告 report, 周报 weekly report, 邮件 email,
  会议 meeting, 简短 brief, 简洁 brief, 草稿 draft, 强制 force, 表情 emoji, 版本 version,
  纪要 minutes, 站会 standup, 日报 daily report, 月报 monthly report, 汇总 summary, 发版 release,
  备份 backup, 清理 clean, 同步 sync, 翻译 translate, 发送 send, 导出 export, 发票 invoice,
  账单 bills, 进度 progress, 服务器 server, 资料库 database, 客户 client, 表格 table,
  数据 data, 订单 orders, 价格 prices, 提醒 remind, 报销 expenses, 日程 schedule, 待办 todo,
  列出 list, 查看 view, 搜索 search`
    .split(',')
    .map((entry) => entry.trim().split(/(?<=^\S+) /) as [string, string]),
);

const WORD = new RegExp(`${[...GLOSSARY.keys()].join('|')}|[\\u3400-\\u9fff]`, 'g');

/** The text with the Chinese words that are known in English, and without the others. */
export function glossed(text: string): string {
  return simplified(text).replace(WORD, (word) => ` ${GLOSSARY.get(word) ?? ''} `);
}
