import { Command } from 'commander';
import { examples, withWonted } from '../define.ts';
import { isClosedPipe, tell } from '../output.ts';

export const mcp = new Command('mcp')
  .description('serve your skills to an agent, over MCP on stdio')
  .addHelpText('after', examples('mcp'))
  .action(async () => {
    const { serve } = await import('../../mcp/stdio.ts');
    serve({ withLibrary: withWonted, cwd: process.cwd() }, (error) => {
      if (!isClosedPipe(error)) tell(error.message);
    });
  });
